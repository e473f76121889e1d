package io.memoryledger.api.query;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.model.Suspendable;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks what is suspended now. */
@Route(
        http = "GET /v1/suspensions",
        cli = "suspension list",
        summary = "List what is suspended.",
        permissions = {Permission.RESPOND, Permission.AUDIT})
public record ListSuspensions() implements Query<ListSuspensions.SuspensionList> {
    /** Oldest first. */
    public record SuspensionList(List<InForce> suspensions) {}

    /** One suspension; {@code by} is a key's id. */
    public record InForce(
            Suspendable target,
            String name,
            Instant since,
            String by,
            @Nullable String reason) {}
}
