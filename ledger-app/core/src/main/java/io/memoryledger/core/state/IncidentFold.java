package io.memoryledger.core.state;

import static io.memoryledger.core.state.EventCases.on;

import io.memoryledger.api.event.Digest;
import io.memoryledger.api.event.Event;
import io.memoryledger.api.event.IncidentEvent;
import io.memoryledger.api.event.IncidentEvent.ChangeRef;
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
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.model.IncidentStatus;
import io.memoryledger.core.columns.IntColumn;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** Folds what incidents hold. An item is withheld while its count of holds is above zero. */
record IncidentFold(TenantState state, StateTables tables, IncidentState incident, long sequence) {
    private static final EventCases<IncidentFold, Void> CASES = new EventCases<>(
            IncidentEvent.class,
            on(IncidentOpened.class, IncidentFold::open),
            voidingRetest(RootsAdded.class, IncidentFold::addRoots),
            voidingRetest(VerdictsGiven.class, IncidentFold::addVerdicts),
            voidingRetest(SuspectsTriaged.class, IncidentFold::addTriage),
            voidingRetest(MemoriesQuarantined.class, (fold, event) -> fold.itemsOf(event)
                    .forEach(fold::quarantine)),
            voidingRetest(SourceTombstoned.class, IncidentFold::tombstone),
            voidingRetest(TombstoneLifted.class, IncidentFold::liftTombstone),
            voidingRetest(ItemsSuspected.class, IncidentFold::addSuspects),
            voidingRetest(
                    ItemsReturned.class, (fold, event) -> fold.itemsOf(event).forEach(fold::dropHold)),
            voidingRetest(
                    ChangesQuestioned.class,
                    (fold, event) -> fold.mark(
                            fold.incident.questioned,
                            fold.tables.changes.questionings,
                            event.questioned(),
                            event.dropped())),
            voidingRetest(ChangesJudged.class, IncidentFold::judgeChanges),
            voidingRetest(
                    ChangesUndone.class,
                    (fold, event) -> fold.mark(
                            fold.incident.undone, fold.tables.changes.undoings, event.undone(), event.reinstated())),
            voidingRetest(IncidentReopened.class, (fold, event) -> fold.incident.status = IncidentStatus.OPEN),
            on(OutsideSuspectsFound.class, IncidentFold::linkOutside),
            on(LookedOutside.class, IncidentFold::watch),
            on(TextsBarred.class, IncidentFold::barTexts),
            on(IncidentRetested.class, IncidentFold::noteRetest),
            on(IncidentClosed.class, (fold, event) -> fold.close()),
            on(IncidentWithdrawn.class, (fold, event) -> fold.withdraw()));

    static void apply(TenantState state, RecordedEvent recorded, IncidentEvent event) {
        IncidentState incident = event instanceof IncidentOpened
                ? new IncidentState()
                : state.incident(event.incident()).orElseThrow();
        // A look that finds something says so in another event.
        if (!(event instanceof LookedOutside)) {
            incident.events.add(recorded.sequence());
        }
        CASES.apply(new IncidentFold(state, state.tables, incident, recorded.sequence()), event);
    }

    /** A retest that passed says nothing about what the incident holds after this event. */
    private static <E extends Event> EventCases.Case<IncidentFold, Void> voidingRetest(
            Class<E> type, BiConsumer<IncidentFold, E> change) {
        return on(type, change.andThen((fold, event) -> fold.incident.retestPassed = false));
    }

    private void open(IncidentOpened event) {
        incident.id = event.incident();
        incident.openedAt = sequence;
        state.smallState.incidents.put(incident.id, incident);
        state.smallState.incidentByRoots.put(event.digest().bits(), incident.id);
    }

    private void addRoots(RootsAdded event) {
        incident.status = IncidentStatus.OPEN;
        addAll(incident.roots, event.roots());
        addAll(incident.copies, event.copies());
        awaitLook();
    }

    private void addVerdicts(VerdictsGiven event) {
        incident.judged = true;
        addAll(incident.cleared, event.cleared());
        removeAll(incident.triaged, event.cleared());
        addAll(incident.released, new ItemRefs(event.released().memories(), List.of()));
    }

    private void addTriage(SuspectsTriaged event) {
        incident.judged = true;
        for (IntSet verdicts : List.of(incident.cleared, incident.triaged)) {
            removeAll(verdicts, event.takenBack());
            addAll(verdicts, event.cleared());
        }
    }

    private void tombstone(SourceTombstoned event) {
        itemsOf(event).forEach(this::quarantine);
        if (incident.tombstones.add(event.source())) {
            tables.sources.tombstones.add(tables.sources.ids.intern(event.source()), 1);
        }
    }

    private void liftTombstone(TombstoneLifted event) {
        if (incident.tombstones.remove(event.source())) {
            tables.sources.tombstones.add(tables.sources.ids.find(event.source()), -1);
        }
    }

    private void addSuspects(ItemsSuspected event) {
        incident.status = IncidentStatus.OPEN;
        itemsOf(event).forEach(this::suspect);
    }

    /** {@code counts} says of each change how many incidents have marked it so. */
    private void mark(IntSet marked, IntColumn counts, List<ChangeRef> added, List<ChangeRef> removed) {
        rowsOf(added).filter(marked::add).forEach(row -> counts.add(row, 1));
        rowsOf(removed).filter(marked::remove).forEach(row -> counts.add(row, -1));
    }

    private void judgeChanges(ChangesJudged event) {
        rowsOf(event.cleared()).filter(incident.clearedChanges::add).forEach(incident.confirmedChanges::remove);
        rowsOf(event.confirmed()).filter(incident.confirmedChanges::add).forEach(incident.clearedChanges::remove);
    }

    private void linkOutside(OutsideSuspectsFound event) {
        OutsideLink link = new OutsideLink(
                event.reason(), state.resolve(event.via()).get(0).ordinal());
        state.resolve(event.items()).forEach(item -> incident.outside.put(item.ordinal(), link));
        removeAll(incident.cleared, event.items());
        removeAll(incident.triaged, event.items());
    }

    private void watch(LookedOutside event) {
        event.watched().forEach(sign -> incident.watched.put(sign.digest().bits(), sign));
        event.dropped().forEach(sign -> incident.watched.remove(sign.bits()));
        incident.lookedAt = sequence;
        state.smallState.awaitingLook.remove(incident.id);
        state.watchMemo().outdate();
    }

    /** The first release closed incidents without a look. An upgrade must not reopen them with nobody asking. */
    private void close() {
        incident.status = IncidentStatus.CLOSED;
        state.smallState.awaitingLook.remove(incident.id);
    }

    private void awaitLook() {
        if (incident.status != IncidentStatus.WITHDRAWN) {
            state.smallState.awaitingLook.add(incident.id);
        }
    }

    private void barTexts(TextsBarred event) {
        event.fingerprints().stream()
                .map(Digest::bits)
                .filter(incident.barredTexts::add)
                .forEach(text -> countText(text, 1));
    }

    private void noteRetest(IncidentRetested event) {
        incident.retestPassed = event.result().passed();
        incident.retests.add(sequence);
        incident.lookedAt = sequence;
        state.watchMemo().outdate();
    }

    private void withdraw() {
        incident.status = IncidentStatus.WITHDRAWN;
        incident.barredTexts.forEach(text -> countText(text, -1));
        incident.barredTexts.clear();
        incident.watched.clear();
        state.smallState.awaitingLook.remove(incident.id);
        state.watchMemo().outdate();
    }

    private List<Item> itemsOf(IncidentEvent event) {
        return state.resolve(HoldEffect.of(event).items());
    }

    private void quarantine(Item item) {
        dropHold(item);
        incident.quarantined.add(item.ordinal());
        countQuarantine(item, 1);
        state.cleanSessions.forget();
    }

    private void suspect(Item item) {
        dropHold(item);
        incident.suspect.add(item.ordinal());
        count(tables.items.suspicions, item, 1);
        state.cleanSessions.forget();
    }

    private void dropHold(Item item) {
        if (incident.quarantined.remove(item.ordinal())) {
            countQuarantine(item, -1);
        }
        if (incident.suspect.remove(item.ordinal())) {
            count(tables.items.suspicions, item, -1);
        }
    }

    private void countQuarantine(Item item, int change) {
        count(tables.items.quarantines, item, change);
        awaitLook();
        item.fingerprint().ifPresent(text -> countText(text.bits(), change));
    }

    private void countText(long fingerprint, int change) {
        state.smallState.quarantinedTexts.merge(
                fingerprint, change, (held, more) -> held + more == 0 ? null : held + more);
    }

    private void count(IntColumn holds, Item item, int change) {
        holds.add(item.ordinal(), change);
        incident.conversations.holdChanged(item, change);
        if (item instanceof SourceRevision revision) {
            tables.sources.heldRevisions.add(revision.source().row(), change);
        }
    }

    private void addAll(IntSet ordinals, ItemRefs refs) {
        state.resolve(refs).forEach(item -> ordinals.add(item.ordinal()));
    }

    private void removeAll(IntSet ordinals, ItemRefs refs) {
        state.resolve(refs).forEach(item -> ordinals.remove(item.ordinal()));
    }

    private IntStream rowsOf(List<ChangeRef> refs) {
        return refs.stream().mapToInt(this::rowOf);
    }

    private int rowOf(ChangeRef ref) {
        return state.memory(ref.memory()).orElseThrow().changes().stream()
                .filter(change -> change.ref().equals(ref))
                .findFirst()
                .orElseThrow()
                .row();
    }
}
