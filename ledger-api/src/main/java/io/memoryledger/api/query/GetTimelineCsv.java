package io.memoryledger.api.query;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import org.jspecify.annotations.Nullable;

/** Asks for a whole timeline as CSV, in which no cell can be taken for a formula. */
@Route(
        http = "GET /v1/timeline.csv",
        cli = "timeline-csv",
        summary = "Give a whole timeline as CSV.",
        permissions = {Permission.AUDIT, Permission.RESPOND})
public record GetTimelineCsv(
        @Nullable String incident,
        @Nullable String source,
        @Nullable String memory,
        @Nullable String session) implements Query<String> {}
