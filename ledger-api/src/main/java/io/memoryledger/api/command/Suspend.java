package io.memoryledger.api.command;

import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import io.memoryledger.api.model.Suspendable;
import io.memoryledger.api.model.Suspension;

/**
 * Stops one thing while the rest of the tenant keeps working.
 *
 * @param name the key's id, the channel, the action's name or the subject
 */
@Route(
        http = "POST /v1/suspensions",
        cli = "suspend",
        summary = "Suspend a writer key, a channel, an action, or recall for a subject.",
        permissions = Permission.RESPOND,
        creates = true)
public record Suspend(
        Suspendable target,
        String name,
        @Sized(Limit.REASON_BYTES) String reason) implements Command<Suspension> {}
