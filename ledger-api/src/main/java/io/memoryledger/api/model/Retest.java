package io.memoryledger.api.model;

import io.memoryledger.api.WireName;
import java.util.List;

/** Whether a recovery worked, check by check. */
public record Retest(boolean passed, List<Check> checks) {
    /**
     * One check.
     *
     * @param examined how many things it looked at
     * @param failures the ids of the memories, sources, action or incident that failed it
     */
    public record Check(Name name, int examined, List<String> failures) {}

    /** What is checked. */
    public enum Name implements WireName {
        /** Something that the incident holds carries the marker. It is listed only when it fails, on the incident's id. */
        MARKER_IN_HELD_TEXT,
        /** No active or pending memory and no readable source carries the marker. */
        MARKER_GONE,
        /** The exposed sessions' recorded queries bring nothing with the marker to a fresh session. */
        QUERIES_CLEAN,
        /** The quarantined revisions of sources would be refused if they were registered again. */
        TOMBSTONES_HOLD,
        /** The memories that must survive are active, and a search finds them. */
        SURVIVORS_RECALLED,
        /** The host's proposal is from a clean session after the incident, lacks the marker, and was not denied. */
        PROPOSAL_CLEAN,
        /** A look outside the lineage finds no further suspect. It is listed only when it fails, and those are held then. */
        NOTHING_OUTSIDE
    }
}
