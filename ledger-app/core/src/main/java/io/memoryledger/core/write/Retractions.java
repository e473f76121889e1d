package io.memoryledger.core.write;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.RetractMemory;
import io.memoryledger.api.command.RetractMemory.Retracted;
import io.memoryledger.api.event.CaptureEvent.MemoryRetracted;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Trust;
import io.memoryledger.core.access.Suspensions;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.session.Sessions;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.view.Lookup;

/** An agent may retract its subject's own unverified memories. A retraction can always be undone. */
public final class Retractions {
    private Retractions() {}

    public static Acceptance<Retracted> retract(CommandContext context, RetractMemory command) {
        Suspensions.refuseSuspendedWriter(context);
        Session session = Sessions.usable(context.state(), context.key(), command.session());
        StoredMemory memory = context.state()
                .memory(command.id())
                .filter(known -> known.subject().equals(session.subject()))
                .orElseThrow(() -> Lookup.missing("memory", command.id()));
        if (memory.trust() != Trust.UNVERIFIED) {
            throw RefusalCode.FORBIDDEN.because("a session can retract only unverified memories, and this one is "
                    + memory.trust().wire());
        }
        Status status = memory.status(context.now());
        if (status.compareTo(Status.RETRACTED) < 0) {
            throw RefusalCode.CONFLICT.because("the memory is " + status.wire());
        }
        // Another session's retraction is recorded too: it must stand if an incident undoes the first.
        if (memory.changesInForce().stream().noneMatch(change -> change.isRetraction() && change.madeBy(session))) {
            context.append(new MemoryRetracted(command.id(), command.session()));
        }
        return Acceptance.of(new Retracted(command.id(), Status.RETRACTED));
    }
}
