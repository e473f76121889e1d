package io.memoryledger.api.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import io.memoryledger.api.model.Status;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks for a page of sources, oldest first, without their text. */
@Route(
        http = "GET /v1/sources",
        cli = "source list",
        summary = "List sources, oldest first.",
        permissions = {Permission.AUDIT, Permission.RESPOND})
public record ListSources(
        @Nullable String subject,
        @Sized(Limit.PAGE) @Nullable Integer limit,
        @Nullable String cursor) implements Query<ListSources.SourcePage> {
    /** One page; {@code next} is null on the last. */
    public record SourcePage(
            List<SourceSummary> sources,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String next) {}

    /** A source, by its newest revision. */
    public record SourceSummary(
            String id,
            int revision,
            Status status,
            boolean tombstoned,
            @Nullable String subject,
            @Nullable String channel,
            Instant registeredAt) {}
}
