package io.memoryledger.core.job;

import io.memoryledger.api.Limit;
import io.memoryledger.api.Sized;
import org.jspecify.annotations.Nullable;

/**
 * A note of the model's, with its choice among the existing memories. The rules check that choice.
 *
 * @param sameAs a memory that says it already
 * @param replaces a memory that it makes untrue
 */
public record ProposedNote(
        @Sized(Limit.MEMORY_BYTES) String text,
        @Nullable String sameAs,
        @Nullable String replaces) {
    public static ProposedNote asNew(String text) {
        return new ProposedNote(text, null, null);
    }
}
