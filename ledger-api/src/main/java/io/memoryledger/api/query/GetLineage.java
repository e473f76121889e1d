package io.memoryledger.api.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import io.memoryledger.api.model.Decision;
import io.memoryledger.api.model.Lists;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Verdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Asks for the graph around one incident, source or memory.
 *
 * @param asOf a sequence number, meaning just after that event, or a time
 * @param limit how many items and actions to draw, the nearest first
 */
@Route(
        http = "GET /v1/lineage",
        cli = "lineage",
        summary = "Show the lineage graph of an incident, a source or a memory.",
        permissions = {Permission.AUDIT, Permission.RESPOND})
public record GetLineage(
        @Nullable String incident,
        @Nullable String source,
        @Nullable String memory,
        @Nullable String asOf,
        @Sized(Limit.PAGE) @Nullable Integer limit)
        implements Query<GetLineage.Lineage> {
    /** The graph; {@code omitted} counts the items and actions past the limit. */
    public record Lineage(List<Node> nodes, List<Edge> edges, int omitted) {}

    /**
     * A memory, a revision of a source, a session or an action.
     *
     * @param node its number in this reply, by which edges name it
     * @param sequence of the event that added it
     * @param label a memory's kind, a source's channel, a session's subject or an action's name
     * @param decision {@code allow} if an action was ever allowed, and otherwise its last one
     * @param review an action's rejection, or its approval if that has not lapsed
     * @param compromised whether a session has seen an item that is withheld
     * @param holds in an incident's graph, each change in how that incident held it
     */
    public record Node(
            int node,
            NodeType type,
            String id,
            @Nullable Integer revision,
            long sequence,
            @Nullable String label,
            @Nullable Status status,
            @Nullable Decision decision,
            @Nullable Verdict review,
            @Nullable Boolean compromised,
            @Nullable String excerpt,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Hold> holds) {
        public Node {
            holds = Lists.orEmpty(holds);
        }
    }

    /** An edge, and the sequence of the event that made it. */
    public record Edge(int from, int to, EdgeType type, long sequence) {}

    /** From this event on, the incident held an item as {@code status}; {@code active} means not at all. */
    public record Hold(long sequence, Status status) {}
}
