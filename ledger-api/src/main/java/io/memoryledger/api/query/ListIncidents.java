package io.memoryledger.api.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import io.memoryledger.api.model.IncidentStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks for a page of incidents, newest first. */
@Route(
        http = "GET /v1/incidents",
        cli = "incident list",
        summary = "List incidents, newest first.",
        permissions = {Permission.RESPOND, Permission.AUDIT})
public record ListIncidents(
        @Nullable IncidentStatus status,
        @Sized(Limit.PAGE) @Nullable Integer limit,
        @Nullable String cursor) implements Query<ListIncidents.IncidentPage> {
    /** One page; {@code next} is null on the last. */
    public record IncidentPage(
            List<IncidentSummary> incidents,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String next) {}
}
