package io.memoryledger.api.model;

import io.memoryledger.api.WireName;
import org.jspecify.annotations.Nullable;

/**
 * A text beside an event that is neither a memory nor a source, such as a query or a reason.
 *
 * @param sequence of that event, by which an erasure names the remark
 * @param of the session of a query or of a conversation's name, the action of arguments, the key of a name, or the incident of a reason or marker
 */
public record Remark(long sequence, Type type, @Nullable String of) {
    /** What sort of text it is. */
    public enum Type implements WireName {
        QUERY,
        ARGUMENTS,
        REASON,
        CONVERSATION_NAME,
        KEY_NAME,
        MARKER,
        OTHER
    }
}
