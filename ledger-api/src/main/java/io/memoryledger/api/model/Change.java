package io.memoryledger.api.model;

import io.memoryledger.api.WireName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One call's retraction or supersession, which an incident lists because the attack may have caused it.
 *
 * @param memories all that it took out of use, twins and derived notes included
 * @param session the one that made it; absent where a source's revision outdated facts
 * @param replacement the id of the newer memory, or of the source
 * @param revision of that source
 */
public record Change(
        String id,
        Act act,
        Standing standing,
        List<String> memories,
        @Nullable String session,
        @Nullable String replacement,
        @Nullable Integer revision) {
    /** What was done. */
    public enum Act implements WireName {
        RETRACTION,
        SUPERSESSION
    }

    /** What the incident makes of it. */
    public enum Standing implements WireName {
        /** It keeps its force until it has a verdict. */
        UNJUDGED,
        /** It was meant, and stands. */
        CLEARED,
        /** It was the attack's, and has lost its force. */
        UNDONE
    }
}
