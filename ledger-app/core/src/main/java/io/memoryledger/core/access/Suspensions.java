package io.memoryledger.core.access;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.Resume;
import io.memoryledger.api.command.Suspend;
import io.memoryledger.api.event.AccessEvent.Resumed;
import io.memoryledger.api.event.AccessEvent.Suspended;
import io.memoryledger.api.model.Suspendable;
import io.memoryledger.api.model.Suspension;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.Lookup;
import org.jspecify.annotations.Nullable;

/** Containment: stopping one thing while the rest of the tenant keeps working. */
public final class Suspensions {
    private Suspensions() {}

    public static Acceptance<Suspension> suspend(CommandContext turn, Suspend command) {
        requireKnownWriter(turn, command.target(), command.name());
        Suspension suspension = new Suspension(command.target(), command.name(), true);
        if (isSuspended(turn, command.target(), command.name())) {
            return Acceptance.of(suspension);
        }
        turn.append(
                new Content.OfText(command.reason()),
                commitment -> new Suspended(command.target(), command.name(), commitment));
        return Acceptance.created(suspension);
    }

    public static Acceptance<Suspension> resume(CommandContext turn, Resume command) {
        requireKnownWriter(turn, command.target(), command.name());
        if (isSuspended(turn, command.target(), command.name())) {
            turn.append(new Resumed(command.target(), command.name()));
        }
        return Acceptance.of(new Suspension(command.target(), command.name(), false));
    }

    public static void refuseIfSuspended(TenantState state, Suspendable target, @Nullable String name) {
        if (name != null && state.suspended(target).containsKey(name)) {
            String what = target == Suspendable.RECALL ? "recall for the subject" : "the " + target.wire();
            throw RefusalCode.SUSPENDED.because(what + " '" + name + "' is suspended");
        }
    }

    public static void refuseSuspendedWriter(CommandContext turn) {
        refuseIfSuspended(turn.state(), Suspendable.WRITER, turn.key().id());
    }

    /** A writer must exist, so that a mistyped key id cannot look like containment. */
    private static void requireKnownWriter(CommandContext turn, Suspendable target, String name) {
        if (target == Suspendable.WRITER && !isSuspended(turn, target, name)) {
            Lookup.key(turn.state(), name);
        }
    }

    private static boolean isSuspended(CommandContext turn, Suspendable target, String name) {
        return turn.state().suspended(target).containsKey(name);
    }
}
