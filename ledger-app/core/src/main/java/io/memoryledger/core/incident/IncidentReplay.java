package io.memoryledger.core.incident;

import static io.memoryledger.core.state.EventCases.ignore;
import static io.memoryledger.core.state.EventCases.on;

import io.memoryledger.api.event.IncidentEvent;
import io.memoryledger.api.event.IncidentEvent.ChangesUndone;
import io.memoryledger.api.event.IncidentEvent.IncidentClosed;
import io.memoryledger.api.event.IncidentEvent.IncidentOpened;
import io.memoryledger.api.event.IncidentEvent.IncidentRetested;
import io.memoryledger.api.event.IncidentEvent.IncidentWithdrawn;
import io.memoryledger.api.event.IncidentEvent.ItemsReturned;
import io.memoryledger.api.event.IncidentEvent.ItemsSuspected;
import io.memoryledger.api.event.IncidentEvent.MemoriesQuarantined;
import io.memoryledger.api.event.IncidentEvent.RootsAdded;
import io.memoryledger.api.event.IncidentEvent.SourceTombstoned;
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
    private record Step(IncidentReplay replay, RootsAndVerdicts findings, Content reason) {}

    private static final EventCases<Step, Void> CHANGES = new EventCases<>(
            IncidentEvent.class,
            on(RootsAdded.class, (step, event) -> step.replay.addRoots(step.findings, event)),
            on(VerdictsGiven.class, (step, event) -> step.replay.judge(step.findings, event)),
            on(SourceTombstoned.class, (step, event) -> step.replay.tombstone(step.findings.incident, event)),
            on(TombstoneLifted.class, (step, event) -> step.replay.lift(step.findings.incident, event)),
            on(IncidentClosed.class, (step, event) -> step.replay.close(step.findings, event)),
            on(
                    IncidentWithdrawn.class,
                    (step, event) -> Incidents.withdraw(step.replay.turn, step.findings.incident, step.reason)),
            ignore(IncidentOpened.class, IncidentRetested.class, TextsBarred.class),
            // These follow from the roots and verdicts.
            ignore(MemoriesQuarantined.class, ItemsSuspected.class, ItemsReturned.class, ChangesUndone.class));

    private final CommandContext turn;
    private final TenantState state;
    private final long shared;

    /** {@code shared} is how many events the restored history has in common with the one in which these happened. */
    public IncidentReplay(CommandContext turn, long shared) {
        this.turn = turn;
        this.state = turn.state();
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
        turn.append(reason, commitment -> new IncidentOpened(id, roots, opened.digest(), commitment));
        IntSet found = RootSelection.stillThere(state, roots);
        RootsAndVerdicts findings = new RootsAndVerdicts(state, new IncidentState());
        findings.addRoots(id, found, roots.namesItems()).ifPresent(turn::append);
        new HoldChanges(findings).settle(turn, id, true);
    }

    private void tombstone(IncidentState incident, SourceTombstoned event) {
        if (!incident.tombstones().contains(event.source())) {
            turn.append(new SourceTombstoned(incident.id(), event.source(), List.of()));
        }
    }

    private void lift(IncidentState incident, TombstoneLifted event) {
        if (incident.tombstones().contains(event.source())) {
            turn.append(event);
        }
    }

    private void close(RootsAndVerdicts findings, IncidentClosed event) {
        if (findings.incident.status() == IncidentStatus.OPEN
                && findings.spread().frontier().isEmpty()) {
            turn.append(event);
        }
    }

    private void addRoots(RootsAndVerdicts findings, RootsAdded added) {
        IntSet roots = RootSelection.withLaterRevisions(state.present(added.roots()));
        IntSet copies = RootSelection.withLaterRevisions(state.present(added.copies()));
        roots.removeAll(findings.roots);
        copies.removeAll(findings.copies);
        if (!roots.isEmpty() || !copies.isEmpty()) {
            findings.roots.addAll(roots);
            findings.copies.addAll(copies);
            turn.append(new RootsAdded(added.incident(), ItemLists.refs(state, roots), ItemLists.refs(state, copies)));
            new HoldChanges(findings).settle(turn, added.incident(), false);
        }
    }

    private void judge(RootsAndVerdicts findings, VerdictsGiven verdicts) {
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
            findings.cleared.addAll(cleared);
            findings.released.addAll(released);
            turn.append(new VerdictsGiven(
                    verdicts.incident(), ItemLists.refs(state, cleared), ItemLists.refs(state, confirmed), freed));
            findings.addRoots(
                            verdicts.incident(),
                            RootSelection.withLaterRevisions(
                                    confirmed.intStream().mapToObj(state::item)),
                            true)
                    .ifPresent(turn::append);
            new HoldChanges(findings).settle(turn, verdicts.incident(), false);
        }
    }
}
