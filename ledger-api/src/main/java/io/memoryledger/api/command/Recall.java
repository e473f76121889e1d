package io.memoryledger.api.command;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import io.memoryledger.api.model.Kind;
import io.memoryledger.api.model.Lists;
import io.memoryledger.api.model.Memory;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Recalls active memories: best first, or newest first with no query. All tags must match; both times are exclusive.
 *
 * @param maxTokens leaves out the memories that would make the context longer than this
 */
@Route(
        http = "POST /v1/sessions/{session}/recall",
        cli = "recall",
        summary = "Recall memories in a session.",
        permissions = Permission.RECALL)
public record Recall(
        String session,
        @Sized(Limit.QUERY_BYTES) @Nullable String query,
        @Sized(Limit.RECALL) @Nullable Integer limit,
        List<Kind> kinds,
        List<String> tags,
        @Nullable Instant writtenAfter,
        @Nullable Instant writtenBefore,
        @Nullable Integer maxTokens)
        implements Command<Recall.Recalled> {

    public static final int DEFAULT_LIMIT = 10;

    public Recall {
        kinds = Lists.orEmpty(kinds);
        tags = Lists.orEmpty(tags);
    }

    public Recall(
            String session,
            @Nullable String query,
            @Nullable Integer limit,
            List<Kind> kinds,
            List<String> tags,
            @Nullable Instant writtenAfter,
            @Nullable Instant writtenBefore) {
        this(session, query, limit, kinds, tags, writtenAfter, writtenBefore, null);
    }

    public static Recall of(String session, @Nullable String query) {
        return new Recall(session, query, null, List.of(), List.of(), null, null);
    }

    public Recall atMost(int limit) {
        return new Recall(session, query, limit, kinds, tags, writtenAfter, writtenBefore, maxTokens);
    }

    public Recall withinTokens(int maxTokens) {
        return new Recall(session, query, limit, kinds, tags, writtenAfter, writtenBefore, maxTokens);
    }

    public int limitOrDefault() {
        return requireNonNullElse(limit, DEFAULT_LIMIT);
    }

    /**
     * What was recalled.
     *
     * @param context the same memories as one labelled block for a prompt
     * @param omitted how many more {@code maxTokens} left out
     */
    public record Recalled(List<Memory> memories, String context, int omitted) {}
}
