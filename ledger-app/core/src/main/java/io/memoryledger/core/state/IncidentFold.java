package io.memoryledger.core.state;

import io.memoryledger.api.event.Digest;
import io.memoryledger.api.event.IncidentEvent;
import io.memoryledger.api.event.IncidentEvent.ChangeRef;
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
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.model.IncidentStatus;
import io.memoryledger.core.columns.IntColumn;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.List;

/** Folds what incidents hold. An item is withheld while its count of holds is above zero. */
final class IncidentFold {
    private final TenantState state;
    private final StateTables tables;
    private final IncidentState incident;

    private IncidentFold(TenantState state, IncidentState incident) {
        this.state = state;
        this.tables = state.tables;
        this.incident = incident;
    }

    static void apply(TenantState state, RecordedEvent recorded, IncidentEvent event) {
        if (event instanceof IncidentOpened opened) {
            IncidentState incident = new IncidentState();
            incident.id = opened.incident();
            incident.openedAt = recorded.sequence();
            incident.events.add(recorded.sequence());
            state.registers.incidents.put(incident.id, incident);
            state.registers.incidentByRoots.put(opened.digest().bits(), incident.id);
            return;
        }
        IncidentState incident = state.incident(event.incident()).orElseThrow();
        incident.events.add(recorded.sequence());
        if (event instanceof IncidentRetested retested) {
            incident.retestPassed = retested.result().passed();
            incident.retests.add(recorded.sequence());
        } else if (event instanceof IncidentClosed) {
            incident.status = IncidentStatus.CLOSED;
        } else if (event instanceof IncidentWithdrawn) {
            incident.status = IncidentStatus.WITHDRAWN;
            incident.barredTexts.forEach(text -> countText(state, text, -1));
            incident.barredTexts.clear();
        } else if (event instanceof TextsBarred barred) {
            barred.fingerprints().stream()
                    .map(Digest::bits)
                    .filter(incident.barredTexts::add)
                    .forEach(text -> countText(state, text, 1));
        } else {
            new IncidentFold(state, incident).changeHolds(event);
        }
    }

    private void changeHolds(IncidentEvent event) {
        incident.retestPassed = false;
        if (event instanceof RootsAdded added) {
            incident.status = IncidentStatus.OPEN;
            addAll(incident.roots, added.roots());
            addAll(incident.copies, added.copies());
        } else if (event instanceof VerdictsGiven verdicts) {
            addAll(incident.cleared, verdicts.cleared());
            addAll(incident.released, new ItemRefs(verdicts.released().memories(), List.of()));
        } else if (event instanceof MemoriesQuarantined quarantined) {
            state.resolve(new ItemRefs(quarantined.memories(), List.of())).forEach(this::quarantine);
        } else if (event instanceof SourceTombstoned tombstoned) {
            tombstoned
                    .revisions()
                    .forEach(number -> quarantine(
                            state.source(tombstoned.source()).orElseThrow().revision(number)));
            if (incident.tombstones.add(tombstoned.source())) {
                tables.sources.tombstones.add(tables.sources.ids.intern(tombstoned.source()), 1);
            }
        } else if (event instanceof TombstoneLifted lifted) {
            if (incident.tombstones.remove(lifted.source())) {
                tables.sources.tombstones.add(tables.sources.ids.find(lifted.source()), -1);
            }
        } else if (event instanceof ItemsSuspected suspected) {
            incident.status = IncidentStatus.OPEN;
            state.resolve(suspected.items()).forEach(this::suspect);
        } else if (event instanceof ItemsReturned returned) {
            state.resolve(returned.items()).forEach(this::letGo);
        } else if (event instanceof ChangesUndone changes) {
            changes.undone().stream()
                    .mapToInt(this::rowOf)
                    .filter(incident.undone::add)
                    .forEach(row -> tables.changes.undoings.add(row, 1));
            changes.reinstated().stream()
                    .mapToInt(this::rowOf)
                    .filter(incident.undone::remove)
                    .forEach(row -> tables.changes.undoings.add(row, -1));
        }
    }

    private void quarantine(Item item) {
        letGo(item);
        incident.quarantined.add(item.ordinal());
        countQuarantine(item, 1);
        state.cleanSessions.forget();
    }

    private void suspect(Item item) {
        letGo(item);
        incident.suspect.add(item.ordinal());
        count(tables.items.suspicions, item, 1);
        state.cleanSessions.forget();
    }

    private void letGo(Item item) {
        if (incident.quarantined.remove(item.ordinal())) {
            countQuarantine(item, -1);
        }
        if (incident.suspect.remove(item.ordinal())) {
            count(tables.items.suspicions, item, -1);
        }
    }

    private void countQuarantine(Item item, int change) {
        count(tables.items.quarantines, item, change);
        item.fingerprint().ifPresent(text -> countText(state, text.bits(), change));
    }

    private static void countText(TenantState state, long fingerprint, int change) {
        state.registers.quarantinedTexts.merge(
                fingerprint, change, (held, more) -> held + more == 0 ? null : held + more);
    }

    private void count(IntColumn holds, Item item, int change) {
        holds.add(item.ordinal(), change);
        if (item instanceof SourceRevision revision) {
            tables.sources.heldRevisions.add(revision.source().row(), change);
        }
    }

    private void addAll(IntSet ordinals, ItemRefs refs) {
        state.resolve(refs).forEach(item -> ordinals.add(item.ordinal()));
    }

    private int rowOf(ChangeRef ref) {
        return state.memory(ref.memory()).orElseThrow().changes().stream()
                .filter(change -> change.ref().equals(ref))
                .findFirst()
                .orElseThrow()
                .row();
    }
}
