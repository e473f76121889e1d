package io.memoryledger.api.query;

import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import org.jspecify.annotations.Nullable;

/** Asks for a page of one subject's sessions, newest first. */
@Route(
        http = "GET /v1/sessions",
        cli = "session list",
        summary = "List a subject's sessions, newest first.",
        permissions = {Permission.AUDIT, Permission.RESPOND})
public record ListSessions(
        String subject,
        @Sized(Limit.PAGE) @Nullable Integer limit,
        @Nullable String cursor) implements Query<SessionPage> {}
