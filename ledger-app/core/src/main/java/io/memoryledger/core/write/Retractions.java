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
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.StoredMemory.Review;
import io.memoryledger.core.twins.TwinWalk;
import io.memoryledger.core.twins.Twins;
import io.memoryledger.core.view.Lookup;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An agent may retract its subject's own unverified memories, and their twins and derived notes go with them. */
public final class Retractions {
    private Retractions() {}

    public static Acceptance<Retracted> retract(CommandContext context, RetractMemory command) {
        Suspensions.refuseSuspendedWriter(context);
        return retract(
                context, Sessions.usable(context.state(), context.key(), command.session()), command.id(), List.of());
    }

    public static Acceptance<Retracted> retract(
            CommandContext context, Session session, String first, List<String> others) {
        List<StoredMemory> named = Stream.concat(Stream.of(first), others.stream())
                .map(id -> ownUnverified(context, session, id))
                .toList();
        StoredMemory memory = named.get(0);
        Status status = memory.status(context.now());
        if (status.compareTo(Status.RETRACTED) < 0) {
            throw RefusalCode.CONFLICT.because("the memory is " + status.wire());
        }
        Twins twins = new Twins(context);
        Predicate<StoredMemory> removable =
                each -> each.subject().equals(session.subject()) && each.trust() == Trust.UNVERIFIED;
        Set<StoredMemory> reached = reachedFrom(named, twins, removable);
        List<StoredMemory> taken = reached.stream()
                .filter(removable)
                .filter(each -> !each.erased() && each.review() != Review.REJECTED)
                .toList();
        // Another session's retraction is recorded too: it must stand if an incident undoes the first.
        List<String> fresh = Twins.ids(taken.stream().filter(each -> !isRetractedBy(session, each)));
        fresh.forEach(id ->
                context.append(new MemoryRetracted(id, session.id(), id.equals(fresh.get(0)) ? null : fresh.get(0))));
        Stream<StoredMemory> kept = Stream.concat(reached.stream(), twinsOfAll(taken, twins))
                .filter(each -> !removable.test(each) && each.recallableBy(session.subject(), context.now()))
                .distinct();
        return Acceptance.of(new Retracted(first, Status.RETRACTED, Twins.ids(taken.stream()), Twins.ids(kept)));
    }

    private static StoredMemory ownUnverified(CommandContext context, Session session, String id) {
        StoredMemory memory = context.state()
                .memory(id)
                .filter(known -> known.subject().equals(session.subject()))
                .orElseThrow(() -> Lookup.missing("memory", id));
        if (memory.trust() != Trust.UNVERIFIED) {
            throw RefusalCode.FORBIDDEN.because("a session can retract only unverified memories, and this one is "
                    + memory.trust().wire());
        }
        return memory;
    }

    /** A correction derives from what it corrects, and must outlive it. */
    private static Set<StoredMemory> reachedFrom(
            List<StoredMemory> named, Twins twins, Predicate<StoredMemory> removable) {
        List<StoredMemory> start = Stream.concat(named.stream(), twinsOfAll(named, twins))
                .distinct()
                .filter(removable)
                .toList();
        Set<Item> replacements = start.stream()
                .flatMap(each -> each.changes().stream())
                .flatMap(change -> change.successor().stream())
                .collect(Collectors.toSet());
        return TwinWalk.from(start, twins, removable, replacements);
    }

    private static Stream<StoredMemory> twinsOfAll(List<StoredMemory> memories, Twins twins) {
        Set<StoredMemory> found = new HashSet<>();
        for (StoredMemory memory : memories) {
            if (!found.contains(memory)) {
                found.addAll(twins.of(memory, memory.subject()));
            }
        }
        return found.stream();
    }

    private static boolean isRetractedBy(Session session, StoredMemory memory) {
        return memory.changesInForce().stream().anyMatch(change -> change.isRetraction() && change.madeBy(session));
    }
}
