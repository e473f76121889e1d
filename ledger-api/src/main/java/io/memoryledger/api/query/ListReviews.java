package io.memoryledger.api.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import io.memoryledger.api.WireName;
import io.memoryledger.api.model.Scope;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Asks for what awaits a reviewer, oldest first. */
@Route(
        http = "GET /v1/reviews",
        cli = "review list",
        summary = "List the memories and actions that await a reviewer.",
        permissions = {Permission.REVIEW, Permission.AUDIT})
public record ListReviews(
        @Sized(Limit.PAGE) @Nullable Integer limit,
        @Nullable String cursor) implements Query<ListReviews.ReviewPage> {
    /** One page; {@code total} counts the whole queue. */
    public record ReviewPage(
            List<Waiting> reviews,
            int total,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String next) {}

    /**
     * A memory or an action, with its origin.
     *
     * @param writer the key whose work it is, and which therefore cannot review it
     * @param sources what a memory derives from, or the first 20 behind what an action's session had seen
     * @param text a memory's text, or an action's name
     * @param diff against the memory that it replaces: each line starts with a minus, a plus or a space
     * @param scope that of an approval which grants what was asked: the workspace, for a share or for a replacement of
     *     one of the workspace's memories
     */
    public record Waiting(
            NodeType type,
            String id,
            Request request,
            Instant at,
            String subject,
            String writer,
            String session,
            List<String> sources,
            @Nullable String text,
            @Nullable List<String> tags,
            @Nullable String claimedOrigin,
            @Nullable Map<String, JsonNode> arguments,
            @Nullable String replaces,
            @Nullable Scope replacesScope,
            @Nullable String diff,
            @Nullable Scope scope) {}

    /** What the reviewer is asked for. */
    public enum Request implements WireName {
        PROCEDURE,
        SUPERSESSION,
        SHARE,
        ACTION
    }
}
