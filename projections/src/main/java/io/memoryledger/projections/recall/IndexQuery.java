package io.memoryledger.projections.recall;

import java.time.Instant;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A search among one subject's memories and the workspace's.
 *
 * @param text none asks for the newest first
 * @param meaning the text's vector, if there is one
 * @param distinct whether equal texts are one result even with no text
 * @param kinds any of these; none means all
 * @param tags all of these
 * @param eligible whether the memory with this ordinal may be recalled now
 * @param trusted whether it is verified or approved, which decides between equal texts
 */
record IndexQuery(
        String subject,
        @Nullable String text,
        @Nullable Embedding meaning,
        int limit,
        boolean distinct,
        List<String> kinds,
        List<String> tags,
        @Nullable Instant writtenAfter,
        @Nullable Instant writtenBefore,
        IntPredicate eligible,
        IntPredicate trusted) {}
