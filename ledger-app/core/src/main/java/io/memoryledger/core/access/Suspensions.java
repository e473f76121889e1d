package io.memoryledger.core.access;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.Resume;
import io.memoryledger.api.command.Suspend;
import io.memoryledger.api.event.AccessEvent.Resumed;
import io.memoryledger.api.event.AccessEvent.Suspended;
import io.memoryledger.api.model.Policy;
import io.memoryledger.api.model.Suspendable;
import io.memoryledger.api.model.Suspension;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.Lookup;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Containment: stopping one thing, or all of a tenant's writes and actions. */
public final class Suspensions {
    private Suspensions() {}

    public static Acceptance<Suspension> suspend(CommandContext context, Suspend command) {
        Suspendable target = command.target();
        String name = SuspendedNames.given(context.state(), target, command.name());
        requireKnownWriter(context, target, name);
        SuspendedNames.refuseNearMiss(context, target, name, Stream.empty());
        Suspension suspension = new Suspension(target, name, true);
        if (isSuspended(context, target, name)) {
            return Acceptance.of(suspension);
        }
        context.append(new Content.OfText(command.reason()), commitment -> new Suspended(target, name, commitment));
        return Acceptance.created(suspension);
    }

    public static Acceptance<Suspension> resume(CommandContext context, Resume command) {
        Suspendable target = command.target();
        String name = SuspendedNames.given(context.state(), target, command.name());
        requireKnownWriter(context, target, name);
        if (isSuspended(context, target, name)) {
            context.append(new Resumed(target, name));
        } else {
            SuspendedNames.refuseNearMiss(context, target, name, context.state().suspended(target).keySet().stream());
        }
        return Acceptance.of(new Suspension(target, name, false));
    }

    public static boolean stopAction(TenantState state, String name) {
        Set<String> suspended = state.suspended(Suspendable.ACTION).keySet();
        if (!state.suspended(Suspendable.TENANT).isEmpty() || suspended.contains(name)) {
            return true;
        }
        // No list says how an unlisted tool is spelled, so a near miss could not be refused. It stops the tool instead.
        return !state.policy().actions().containsKey(name)
                && suspended.stream()
                        .anyMatch(each -> each.equals(Policy.OTHER_TOOLS) || SuspendedNames.alike(each, name));
    }

    public static void refuseIfSuspended(TenantState state, Suspendable target, @Nullable String name) {
        if (name != null && state.suspended(target).containsKey(name)) {
            String what = target == Suspendable.RECALL
                    ? "recall for this subject"
                    : "the " + target.wire() + " '" + name + "'";
            throw RefusalCode.SUSPENDED.because(what + " is suspended");
        }
    }

    public static void refuseSuspendedWriter(CommandContext context) {
        refuseIfSuspended(context.state(), Suspendable.TENANT, context.state().tenant());
        refuseIfSuspended(context.state(), Suspendable.WRITER, context.key().id());
    }

    /** A writer must exist, so that a mistyped key id cannot look like containment. */
    private static void requireKnownWriter(CommandContext context, Suspendable target, String name) {
        if (target == Suspendable.WRITER && !isSuspended(context, target, name)) {
            Lookup.key(context.state(), name);
        }
    }

    private static boolean isSuspended(CommandContext context, Suspendable target, String name) {
        return context.state().suspended(target).containsKey(name);
    }
}
