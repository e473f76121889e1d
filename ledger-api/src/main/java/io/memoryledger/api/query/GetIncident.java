package io.memoryledger.api.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import io.memoryledger.api.WireName;
import io.memoryledger.api.event.ItemRefs;
import io.memoryledger.api.model.Change;
import io.memoryledger.api.model.Roots;
import io.memoryledger.api.model.Status;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks what an incident holds and why, and what is left to do. The limit and cursor page through {@code held}. */
@Route(
        http = "GET /v1/incidents/{id}",
        cli = "incident show",
        summary = "Show what an incident holds and why, and what is left to do.",
        permissions = {Permission.RESPOND, Permission.AUDIT})
public record GetIncident(
        String id,
        @Sized(Limit.PAGE) @Nullable Integer limit,
        @Nullable String cursor) implements Query<GetIncident.IncidentDetail> {
    /**
     * An incident, without users' text.
     *
     * @param held the quarantined items, then the frontier, then the other suspects
     * @param unjudgedSources live sources that a root memory came from, which still need a verdict
     * @param changes the retractions and supersessions that the attack may have caused, judged or not
     * @param cleared what was cleared and is not held; confirming takes a clear back
     * @param clearedByTriage the part of {@code cleared} that no person has read
     * @param tombstones the sources that it bars from being read or registered
     * @param sessions those that saw an item which it holds; each whose agent still runs must be restarted
     * @param actions what those sessions asked the gate afterwards
     * @param toClose what still keeps it from being closed
     */
    public record IncidentDetail(
            IncidentSummary incident,
            Roots roots,
            List<Held> held,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String next,

            List<String> unjudgedSources,
            List<Change> changes,
            ItemRefs cleared,
            ItemRefs clearedByTriage,
            List<String> tombstones,
            List<SessionSummary> sessions,
            List<ActionSummary> actions,
            List<EvidenceGap> evidenceGaps,
            List<Reconstruction> reconstruct,
            List<String> toClose) {}

    /**
     * One item that the incident holds.
     *
     * @param status what this incident makes of it; another may hold it too
     * @param via the held item that it derives from, was exposed to or is like
     */
    public record Held(
            NodeType type,
            String id,
            @Nullable Integer revision,
            Status status,
            Why why,
            boolean frontier,
            @Nullable NodeType viaType,
            @Nullable String via,
            @Nullable Integer viaRevision) {}

    /** Why an item is held. */
    public enum Why implements WireName {
        /** It was named, selected or confirmed. */
        ROOT,
        /** It has the same text as something quarantined. */
        COPY,
        /** It came from a held item. */
        DERIVED,
        /** Its session had seen a held item. */
        EXPOSED,
        /** These four are outside the lineage, for the reasons that {@code Outside} gives. */
        NEAR_COPY,
        MARKER,
        ADDRESS,
        UNLINKED
    }

    /**
     * A place where the lineage cannot tell what shaped some memories. It has either a source or a session.
     *
     * @param source an imported file that held memories came in with
     * @param heldMemories how many of those, or of {@code unlinkedWrites}, the incident holds
     * @param session one that recalled the poison
     * @param unlinkedWrites what its key wrote for its subject within an hour, in sessions with no link to it
     */
    public record EvidenceGap(
            @Nullable String source,
            int heldMemories,
            @Nullable String session,
            List<String> unlinkedWrites) {
        public EvidenceGap(String source, int heldMemories) {
            this(source, heldMemories, null, List.of());
        }
    }

    /** A quarantined memory that can be derived again from those of its parents that are still good. */
    public record Reconstruction(String memory, List<String> cleanMemories, List<String> cleanSources) {}
}
