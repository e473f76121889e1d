package io.memoryledger.api.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Asks exactly what a session was given, in order. */
@Route(
        http = "GET /v1/sessions/{session}",
        cli = "session show",
        summary = "Show what a session was given: each source that it read, and each recall's prompt block.",
        permissions = {Permission.AUDIT, Permission.RESPOND})
public record GetSession(
        String session,
        @Sized(Limit.PAGE) @Nullable Integer limit,
        @Nullable String cursor) implements Query<GetSession.SessionDetail> {
    /**
     * A session, and one page of what it was given.
     *
     * @param conversation the name of the conversation that it carries, until that is erased
     * @param continues the sessions whose sightings it started with
     */
    public record SessionDetail(
            SessionSummary session,
            @Nullable String conversation,
            List<String> continues,
            List<String> records,
            List<Given> given,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String next) {}

    /**
     * The first read of a source's revision, a message, or a recall.
     *
     * @param text the source's text, or the recall's prompt block
     * @param seen the ids of what a conversation came to see otherwise, as through another's search
     * @param erased whether some of it has been erased since, so that it is no longer all there
     */
    public record Given(
            long sequence,
            Instant at,
            @Nullable String source,
            @Nullable Integer revision,
            @Nullable Map<String, JsonNode> fields,
            @Nullable String query,
            @Nullable List<String> memories,
            @Nullable String text,
            @Nullable List<String> seen,
            boolean erased) {}
}
