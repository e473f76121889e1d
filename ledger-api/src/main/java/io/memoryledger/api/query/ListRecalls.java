package io.memoryledger.api.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks who recalled a memory. */
@Route(
        http = "GET /v1/memories/{id}/recalls",
        cli = "memory recalls",
        summary = "List the sessions that recalled a memory, oldest first.",
        permissions = {Permission.AUDIT, Permission.RESPOND})
public record ListRecalls(
        String id,
        @Sized(Limit.PAGE) @Nullable Integer limit,
        @Nullable String cursor) implements Query<ListRecalls.RecallPage> {
    /** One page; {@code total} counts all such sessions. */
    public record RecallPage(
            List<FirstRecall> recalls,
            int total,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String next) {}

    /** The first time that a session other than its writer's recalled it. */
    public record FirstRecall(long sequence, Instant at, String session, String subject, String key) {}
}
