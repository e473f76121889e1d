package io.memoryledger.core.signs;

import io.memoryledger.api.event.Digest;
import io.memoryledger.api.model.Outside;

/**
 * One thing by which an incident would know its poison elsewhere.
 *
 * @param via the ordinal of the first quarantined item that has it, a root if there is one
 * @param digest names it in events, and differs from incident to incident
 */
public record Sign(String incident, Type type, int via, Digest digest) {
    /** Each type is too common to count once {@code earlierUses} items had it before anything quarantined did. */
    public enum Type {
        /** All the words of a root, within a text of any length. */
        POISON(Outside.NEAR_COPY, 20),
        /** Most of the words of a root. Texts from one template are like that too. */
        MOST_OF_POISON(Outside.NEAR_COPY, 3),
        /** All the words of a short root, and few others. */
        SHORT_POISON(Outside.NEAR_COPY, 3),
        /** All the words of something that only came from a root and so may be harmless, and few others. */
        DERIVED(Outside.NEAR_COPY, 1),
        SHORT_DERIVED(Outside.NEAR_COPY, 1),
        /** A marker with a digit, an address or the like. */
        CODE_MARKER(Outside.MARKER, 20),
        WORDS_MARKER(Outside.MARKER, 3),
        ADDRESS(Outside.ADDRESS, 1);

        public final Outside reason;
        public final int earlierUses;

        Type(Outside reason, int earlierUses) {
            this.reason = reason;
            this.earlierUses = earlierUses;
        }
    }
}
