package io.memoryledger.api.command;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import io.memoryledger.api.model.JsonMaps;
import io.memoryledger.api.model.Lists;
import io.memoryledger.api.model.Memory;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Recalls a subject's memories for a conversation: best first, or newest first with no query.
 *
 * @param subject a pinned key may leave it out
 * @param conversation the host's name for it; none means the subject's standing conversation
 * @param maxTokens leaves out the memories that would make the context longer than this
 * @param tags a memory must have all of them
 * @param metadata a memory must have an equal value under each of these names
 * @param among if any are given, only the memories with these ids are searched
 */
@Route(
        http = "POST /v1/search",
        cli = "search",
        summary = "Search a subject's memories.",
        permissions = Permission.RECALL)
public record Search(
        @Nullable String subject,
        @Nullable String conversation,
        @Sized(Limit.QUERY_BYTES) @Nullable String query,
        @Sized(Limit.RECALL) @Nullable Integer limit,
        @Nullable Integer maxTokens,
        List<String> tags,
        @Sized(Limit.METADATA_BYTES) Map<String, JsonNode> metadata,
        @Nullable Instant writtenAfter,
        @Nullable Instant writtenBefore,
        @Sized(Limit.ITEMS) List<String> among)
        implements Command<Search.Found>, ConversationCall {
    public Search {
        tags = Lists.orEmpty(tags);
        metadata = JsonMaps.orEmpty(metadata);
        among = Lists.orEmpty(among);
    }

    public static Search of(@Nullable String subject, @Nullable String conversation, @Nullable String query) {
        return new Search(subject, conversation, query, null, null, List.of(), Map.of(), null, null, List.of());
    }

    public Search atMost(int limit) {
        return new Search(
                subject, conversation, query, limit, maxTokens, tags, metadata, writtenAfter, writtenBefore, among);
    }

    public Search withinTokens(int maxTokens) {
        return new Search(
                subject, conversation, query, limit, maxTokens, tags, metadata, writtenAfter, writtenBefore, among);
    }

    public Search tagged(String... tags) {
        return new Search(
                subject,
                conversation,
                query,
                limit,
                maxTokens,
                List.of(tags),
                metadata,
                writtenAfter,
                writtenBefore,
                among);
    }

    public Search withMetadata(Map<String, ?> metadata) {
        return new Search(
                subject,
                conversation,
                query,
                limit,
                maxTokens,
                tags,
                JsonMaps.of(metadata),
                writtenAfter,
                writtenBefore,
                among);
    }

    /** Both times are exclusive. */
    public Search written(@Nullable Instant writtenAfter, @Nullable Instant writtenBefore) {
        return new Search(
                subject, conversation, query, limit, maxTokens, tags, metadata, writtenAfter, writtenBefore, among);
    }

    public Search onlyAmong(List<String> among) {
        return new Search(
                subject, conversation, query, limit, maxTokens, tags, metadata, writtenAfter, writtenBefore, among);
    }

    public int limitOrDefault() {
        return requireNonNullElse(limit, 10);
    }

    /**
     * What was found.
     *
     * @param context the same memories as one labelled block for a prompt
     * @param omitted how many more {@code maxTokens} left out
     * @param withheld how many of the subject's memories incidents hold
     * @param compromised whether the conversation has seen something that an incident withholds
     */
    public record Found(List<Memory> memories, String context, int omitted, int withheld, boolean compromised) {}
}
