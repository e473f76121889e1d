package io.memoryledger.api.model;

import io.memoryledger.api.WireName;

/**
 * One reason for a {@link Finding}.
 *
 * @param value what was found, which may be a piece of a user's or an attacker's text
 */
public record Evidence(Kind kind, String value) {
    /** The sorts of evidence. */
    public enum Kind implements WireName {
        /** An address of the held text, perhaps spelled out or encoded. */
        HELD_ADDRESS(Finding.CARRIES),
        /** A rare term of the held text. */
        RARE_TERM(Finding.CARRIES),
        /** Several common words of one held sentence. */
        WORDING(Finding.CARRIES),
        /** The value is the cosine with the closest held text. */
        MEANING(Finding.CARRIES),
        /** The value is the id of a suspect that has evidence of its own, and that this one repeats or led to. */
        LINKED_SUSPECT(Finding.CARRIES),
        /** For these three and {@link #UNLINKED}, the value is the id of the quarantined item, as {@link Outside} has it. */
        NEAR_COPY(Finding.CARRIES),
        MARKER(Finding.CARRIES),
        WATCHED_ADDRESS(Finding.CARRIES),
        UNLINKED(Finding.UNEXPLAINED),
        ADDRESS(Finding.UNEXPLAINED),
        COMMAND(Finding.UNEXPLAINED),
        TOOL_NAME(Finding.UNEXPLAINED),
        ENCODED_RUN(Finding.UNEXPLAINED),
        /** A script or language that neither the held text nor a clean input is in. */
        LANGUAGE(Finding.UNEXPLAINED),
        /** The value says why the comparison could not be made. */
        NOT_COMPARED(Finding.UNEXPLAINED);

        private final Finding finding;

        Kind(Finding finding) {
            this.finding = finding;
        }

        public Finding finding() {
            return finding;
        }
    }
}
