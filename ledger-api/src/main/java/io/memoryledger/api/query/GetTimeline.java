package io.memoryledger.api.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks for the history of one incident, source, memory or session, oldest first. */
@Route(
        http = "GET /v1/timeline",
        cli = "timeline",
        summary = "Tell the history of an incident, a source, a memory or a session.",
        permissions = {Permission.AUDIT, Permission.RESPOND})
public record GetTimeline(
        @Nullable String incident,
        @Nullable String source,
        @Nullable String memory,
        @Nullable String session,
        @Sized(Limit.PAGE) @Nullable Integer limit,
        @Nullable String cursor)
        implements Query<GetTimeline.Timeline> {
    public static GetTimeline ofIncident(String incident) {
        return new GetTimeline(incident, null, null, null, null, null);
    }

    public static GetTimeline ofSource(String source) {
        return new GetTimeline(null, source, null, null, null, null);
    }

    public static GetTimeline ofMemory(String memory) {
        return new GetTimeline(null, null, memory, null, null, null);
    }

    public static GetTimeline ofSession(String session) {
        return new GetTimeline(null, null, null, session, null, null);
    }

    public GetTimeline page(int limit, @Nullable String cursor) {
        return new GetTimeline(incident, source, memory, session, limit, cursor);
    }

    /** One page; {@code next} is null on the last. */
    public record Timeline(
            List<TimelineEntry> entries,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String next) {}

    /** One event, and a sentence that says what happened. It names things by id, and has no users' text. */
    public record TimelineEntry(long sequence, Instant at, String actor, String type, String sentence) {}
}
