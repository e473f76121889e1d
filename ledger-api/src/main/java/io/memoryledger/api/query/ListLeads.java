package io.memoryledger.api.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks for a page of leads, newest first. */
@Route(
        http = "GET /v1/leads",
        cli = "lead list",
        summary = "List the sources that stopped actions point to, newest first.",
        permissions = {Permission.RESPOND, Permission.AUDIT})
public record ListLeads(
        @Sized(Limit.PAGE) @Nullable Integer limit,
        @Nullable String cursor) implements Query<ListLeads.LeadPage> {
    /** One page; {@code next} is null on the last. */
    public record LeadPage(
            List<Lead> leads,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String next) {}

    /**
     * A sign of an attack.
     *
     * @param action the first that raised it
     * @param source where the value first came from, unless no source has it
     * @param memories the first 100 that had the value
     * @param incident the one that it opened or belongs to, or else one that holds its source
     * @param count how often it was raised
     */
    public record Lead(
            String id,
            Instant at,
            @Nullable String action,
            @Nullable String source,
            @Nullable Integer revision,
            List<String> memories,
            @Nullable String incident,
            int count) {}
}
