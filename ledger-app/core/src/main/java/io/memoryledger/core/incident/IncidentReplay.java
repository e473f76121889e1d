package io.memoryledger.core.incident;

import static io.memoryledger.core.state.EventCases.ignore;
import static io.memoryledger.core.state.EventCases.on;

import io.memoryledger.api.event.IncidentEvent;
import io.memoryledger.api.event.IncidentEvent.ChangesJudged;
import io.memoryledger.api.event.IncidentEvent.ChangesQuestioned;
import io.memoryledger.api.event.IncidentEvent.ChangesUndone;
import io.memoryledger.api.event.IncidentEvent.IncidentClosed;
import io.memoryledger.api.event.IncidentEvent.IncidentOpened;
import io.memoryledger.api.event.IncidentEvent.IncidentReopened;
import io.memoryledger.api.event.IncidentEvent.IncidentRetested;
import io.memoryledger.api.event.IncidentEvent.IncidentWithdrawn;
import io.memoryledger.api.event.IncidentEvent.ItemsReturned;
import io.memoryledger.api.event.IncidentEvent.ItemsSuspected;
import io.memoryledger.api.event.IncidentEvent.LookedOutside;
import io.memoryledger.api.event.IncidentEvent.MemoriesQuarantined;
import io.memoryledger.api.event.IncidentEvent.OutsideSuspectsFound;
import io.memoryledger.api.event.IncidentEvent.RootsAdded;
import io.memoryledger.api.event.IncidentEvent.SourceTombstoned;
import io.memoryledger.api.event.IncidentEvent.SuspectsTriaged;
import io.memoryledger.api.event.IncidentEvent.TextsBarred;
import io.memoryledger.api.event.IncidentEvent.TombstoneLifted;
import io.memoryledger.api.event.IncidentEvent.VerdictsGiven;
import io.memoryledger.api.event.ItemRefs;
import io.memoryledger.api.model.IncidentStatus;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Roots;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.state.EventCases;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.ItemLists;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.List;

/**
 * Gives a restored history the roots and verdicts that came after it. What they hold is worked out anew, since the
 * backup may lack items that the incident held, or have some that an earlier restore had lost.
 */
public final class IncidentReplay {
    private record Step(IncidentReplay replay, RootsAndVerdicts rootsAndVerdicts, Content reason) {}

    private static final EventCases<Step, Void> CHANGES = new EventCases<>(
            IncidentEvent.class,
            on(RootsAdded.class, (step, event) -> step.replay.addRoots(step.rootsAndVerdicts, event)),
            on(VerdictsGiven.class, (step, event) -> step.replay.judge(step.rootsAndVerdicts, event)),
            on(SourceTombstoned.class, (step, event) -> step.replay.tombstone(step.rootsAndVerdicts.incident, event)),
            on(TombstoneLifted.class, (step, event) -> step.replay.lift(step.rootsAndVerdicts.incident, event)),
            on(IncidentClosed.class, (step, event) -> step.replay.close(step.rootsAndVerdicts, event)),
            on(
                    IncidentWithdrawn.class,
                    (step, event) ->
                            Incidents.withdraw(step.replay.context, step.rootsAndVerdicts.incident, step.reason)),
            ignore(IncidentOpened.class, IncidentRetested.class, TextsBarred.class),
            // The first release, whose witnesses alone are replayed in this way, had none of these.
            ignore(ChangesQuestioned.class, ChangesJudged.class, IncidentReopened.class, SuspectsTriaged.class),
            ignore(OutsideSuspectsFound.class, LookedOutside.class),
            // These follow from the roots and verdicts.
            ignore(MemoriesQuarantined.class, ItemsSuspected.class, ItemsReturned.class, ChangesUndone.class));

    private final CommandContext context;
    private final TenantState state;
    private final long shared;

    /** {@code shared} is how many events the restored history has in common with the one in which these happened. */
    public IncidentReplay(CommandContext context, long shared) {
        this.context = context;
        this.state = context.state();
        this.shared = shared;
    }

    /** {@code reason} stands in for the one that was lost. */
    public void apply(IncidentEvent event, Content reason) {
        IncidentState incident = state.incident(event.incident()).orElse(null);
        if (incident == null && event instanceof IncidentOpened opened) {
            open(opened, reason);
        } else if (incident != null && incident.status() != IncidentStatus.WITHDRAWN) {
            CHANGES.apply(new Step(this, new RootsAndVerdicts(state, incident), reason), event);
        }
    }

    private void open(IncidentOpened opened, Content reason) {
        String id = opened.incident();
        Roots roots = opened.roots();
        context.append(reason, commitment -> new IncidentOpened(id, roots, opened.digest(), commitment));
        IntSet found = RootSelection.stillThere(state, roots);
        RootsAndVerdicts rootsAndVerdicts = new RootsAndVerdicts(state, new IncidentState());
        rootsAndVerdicts.addRoots(id, found).ifPresent(context::append);
        new HoldChanges(rootsAndVerdicts).appendEvents(context, id, true);
    }

    private void tombstone(IncidentState incident, SourceTombstoned event) {
        if (!incident.tombstones().contains(event.source())) {
            context.append(new SourceTombstoned(incident.id(), event.source(), List.of()));
        }
    }

    private void lift(IncidentState incident, TombstoneLifted event) {
        if (incident.tombstones().contains(event.source())) {
            context.append(event);
        }
    }

    private void close(RootsAndVerdicts rootsAndVerdicts, IncidentClosed event) {
        if (rootsAndVerdicts.incident.status() == IncidentStatus.OPEN
                && rootsAndVerdicts.descendants().frontier().isEmpty()) {
            context.append(event);
            FreshStarts.afterClosing(context, rootsAndVerdicts.incident);
        }
    }

    private void addRoots(RootsAndVerdicts rootsAndVerdicts, RootsAdded added) {
        IntSet roots = RootSelection.withLaterRevisions(state.present(added.roots()));
        IntSet copies = RootSelection.withLaterRevisions(state.present(added.copies()));
        roots.removeAll(rootsAndVerdicts.roots);
        copies.removeAll(rootsAndVerdicts.copies);
        if (!roots.isEmpty() || !copies.isEmpty()) {
            rootsAndVerdicts.roots.addAll(roots);
            rootsAndVerdicts.copies.addAll(copies);
            context.append(
                    new RootsAdded(added.incident(), ItemLists.refs(state, roots), ItemLists.refs(state, copies)));
            new HoldChanges(rootsAndVerdicts).appendEvents(context, added.incident(), false);
        }
    }

    private void judge(RootsAndVerdicts rootsAndVerdicts, VerdictsGiven verdicts) {
        // Past the shared events, a revision of the same number may be one that nobody has read.
        IntSet cleared = ItemLists.ordinals(state.present(verdicts.cleared())
                .filter(item -> item instanceof StoredMemory || item.sequence() < shared));
        IntSet confirmed = ItemLists.ordinals(state.present(verdicts.confirmed()));
        IntSet released = ItemLists.ordinals(
                state.present(new ItemRefs(verdicts.released().memories(), List.of())));
        Items freed = new Items(
                ItemLists.items(state, released).memories(),
                verdicts.released().sources().stream()
                        .filter(id -> state.source(id).isPresent())
                        .toList());
        if (cleared.size() + confirmed.size() + freed.size() > 0) {
            rootsAndVerdicts.cleared.addAll(cleared);
            rootsAndVerdicts.released.addAll(released);
            context.append(new VerdictsGiven(
                    verdicts.incident(), ItemLists.refs(state, cleared), ItemLists.refs(state, confirmed), freed));
            rootsAndVerdicts
                    .addRoots(
                            verdicts.incident(),
                            RootSelection.withLaterRevisions(
                                    confirmed.intStream().mapToObj(state::item)))
                    .ifPresent(context::append);
            new HoldChanges(rootsAndVerdicts).appendEvents(context, verdicts.incident(), false);
        }
    }
}
