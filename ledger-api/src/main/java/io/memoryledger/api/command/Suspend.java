package io.memoryledger.api.command;

import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import io.memoryledger.api.model.Suspendable;
import io.memoryledger.api.model.Suspension;
import org.jspecify.annotations.Nullable;

/**
 * Stops one thing while the rest of the tenant keeps working, or stops all of its writes and actions.
 *
 * @param name the key's id, the channel, the action's name or the subject; the tenant needs none
 */
@Route(
        http = "POST /v1/suspensions",
        cli = "suspend",
        summary = "Suspend a writer key, a channel, an action, recall for a subject, or the tenant.",
        permissions = Permission.RESPOND,
        creates = true)
public record Suspend(
        Suspendable target,
        @Nullable String name,
        @Sized(Limit.REASON_BYTES) String reason) implements Command<Suspension> {}
