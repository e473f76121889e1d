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
 * @param limit how many to propose
 * @param shown how many of those the caller will get
 * @param distinct whether equal texts are one result even with no text
 * @param kinds any of these; none means all
 * @param tags all of these
 * @param eligible whether the memory with this ordinal may be recalled now
 * @param trusted whether it is verified or approved, which decides between equal texts
 * @param trustedOrigin none if the policy trusts no channel
 */
record IndexQuery(
        String subject,
        @Nullable String text,
        @Nullable Embedding meaning,
        int limit,
        int shown,
        Instant now,
        boolean distinct,
        List<String> kinds,
        List<String> tags,
        @Nullable Instant writtenAfter,
        @Nullable Instant writtenBefore,
        IntPredicate eligible,
        IntPredicate trusted,
        @Nullable IntPredicate trustedOrigin) {
    boolean trusts(TopCandidates.Entry entry) {
        return entry.trusted() || (trustedOrigin != null && trustedOrigin.test(entry.ordinal()));
    }

    IndexQuery only(IntPredicate wanted) {
        return new IndexQuery(
                subject,
                text,
                meaning,
                limit,
                shown,
                now,
                distinct,
                kinds,
                tags,
                writtenAfter,
                writtenBefore,
                wanted.and(eligible),
                trusted,
                trustedOrigin);
    }
}
