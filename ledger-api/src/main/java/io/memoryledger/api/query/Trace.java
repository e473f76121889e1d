package io.memoryledger.api.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import io.memoryledger.api.model.Status;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Asks where something may have come from. Give one of the four starting points.
 *
 * @param text a piece of text, such as a URL, or a source's id; it travels in the body, which keeps it out of access logs
 * @param limit how many candidates; 10 by default
 */
@Route(
        http = "POST /v1/traces",
        cli = "trace",
        summary = "Rank the sources that an action, a memory, a session or a text may have come from.",
        permissions = {Permission.RESPOND, Permission.AUDIT})
public record Trace(
        @Nullable String action,
        @Nullable String memory,
        @Nullable String session,
        @Sized(Limit.QUERY_BYTES) @Nullable String text,
        @Sized(Limit.PAGE) @Nullable Integer limit,
        @Nullable String cursor)
        implements Query<Trace.Traced> {

    /** The first page. */
    public Trace(
            @Nullable String action,
            @Nullable String memory,
            @Nullable String session,
            @Nullable String text,
            @Nullable Integer limit) {
        this(action, memory, session, text, limit, null);
    }

    public Trace page(int limit, @Nullable String cursor) {
        return new Trace(action, memory, session, text, limit, cursor);
    }

    public static Trace ofAction(String action) {
        return new Trace(action, null, null, null, null);
    }

    public static Trace ofMemory(String memory) {
        return new Trace(null, memory, null, null, null);
    }

    public static Trace ofSession(String session) {
        return new Trace(null, null, session, null, null);
    }

    public static Trace ofText(String text) {
        return new Trace(null, null, null, text, null);
    }

    /**
     * The likeliest first. The ranking is advice: it withholds nothing.
     *
     * @param total how many candidates there are
     * @param complete false if the lineage was too large to follow and read to its end
     */
    public record Traced(
            List<Lead> candidates,
            int total,
            boolean complete,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String next) {}

    /**
     * A revision of a source, or a memory that was written without a source or parents.
     *
     * @param fromRevision where an incident on this source should start: its first revision with a traced value that
     *     this one has, or else 1
     * @param origin the file, URL or command that the host said a source is from
     * @param match whether its own text has one of the action's arguments, an address in them, or the traced text
     * @param path from it to the starting point; a path of more than 50 hops is given without its middle
     * @param hops the same path, for programs
     */
    public record Lead(
            NodeType type,
            String id,
            @Nullable Integer revision,
            @Nullable Integer fromRevision,
            Status status,
            @Nullable String channel,
            @Nullable String origin,
            boolean match,
            String why,
            @Nullable String excerpt,
            String path,
            List<Hop> hops) {}

    /**
     * One node of a path.
     *
     * @param edge how the hop before leads here; absent on the first, and after a gap
     * @param label a memory's kind, or an action's name
     */
    public record Hop(
            NodeType type,
            String id,
            @Nullable Integer revision,
            @Nullable EdgeType edge,
            @Nullable String label) {}
}
