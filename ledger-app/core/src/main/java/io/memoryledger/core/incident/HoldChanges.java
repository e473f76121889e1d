package io.memoryledger.core.incident;

import io.memoryledger.api.event.IncidentEvent.ChangeRef;
import io.memoryledger.api.event.IncidentEvent.ChangesUndone;
import io.memoryledger.api.event.IncidentEvent.ItemsReturned;
import io.memoryledger.api.event.IncidentEvent.ItemsSuspected;
import io.memoryledger.api.event.IncidentEvent.MemoriesQuarantined;
import io.memoryledger.api.event.IncidentEvent.SourceTombstoned;
import io.memoryledger.api.event.ItemRefs;
import io.memoryledger.api.event.Revision;
import io.memoryledger.api.model.Incident;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.MemoryChange;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.ItemLists;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/** The difference between what an incident holds and what it should hold. */
final class HoldChanges {
    private final RootsAndVerdicts findings;
    private final TenantState state;
    private final IncidentState incident;
    private final Descendants spread;
    private final IntSet toQuarantine;
    private final IntSet toSuspect;
    private final IntSet toReturn;
    private final int changed;

    HoldChanges(RootsAndVerdicts findings) {
        this.findings = findings;
        state = findings.state;
        incident = findings.incident;
        spread = findings.spread();
        IntSet quarantined = spread.derived().keySet();
        IntSet suspect = spread.exposed().keySet();
        toQuarantine = without(quarantined, incident.quarantined());
        toSuspect = without(suspect, incident.suspect());
        toReturn = without(without(incident.quarantined(), quarantined), suspect);
        toReturn.addAll(without(without(incident.suspect(), quarantined), suspect));
        changed = memoriesWithHolds(toQuarantine, 0) + memoriesWithHolds(toSuspect, 0) + memoriesWithHolds(toReturn, 1);
    }

    Incident dryRun() {
        return findings.describe(null, spread, changed);
    }

    /** Drafts the events that close the difference. */
    Acceptance<Incident> settle(CommandContext turn, String id, boolean created) {
        ItemRefs quarantined = ItemLists.refs(state, toQuarantine);
        if (!quarantined.memories().isEmpty()) {
            turn.append(new MemoriesQuarantined(id, quarantined.memories()));
        }
        quarantined.sources().stream()
                .collect(Collectors.groupingBy(
                        Revision::source,
                        LinkedHashMap::new,
                        Collectors.mapping(Revision::revision, Collectors.toList())))
                .forEach((source, revisions) -> turn.append(new SourceTombstoned(id, source, revisions)));
        if (!toSuspect.isEmpty()) {
            turn.append(new ItemsSuspected(id, ItemLists.refs(state, toSuspect)));
        }
        if (!toReturn.isEmpty()) {
            turn.append(new ItemsReturned(id, ItemLists.refs(state, toReturn)));
        }
        List<ChangeRef> undone = changes(without(spread.changes(), incident.undone()));
        List<ChangeRef> reinstated = changes(without(incident.undone(), spread.changes()));
        if (!undone.isEmpty() || !reinstated.isEmpty()) {
            turn.append(new ChangesUndone(id, undone, reinstated));
        }
        return new Acceptance<>(() -> findings.describe(id, spread, changed), created);
    }

    private int memoriesWithHolds(IntSet ordinals, int holds) {
        return (int) ordinals.intStream()
                .filter(ordinal -> state.holdsOn(ordinal) == holds && state.item(ordinal) instanceof StoredMemory)
                .count();
    }

    private List<ChangeRef> changes(IntSet rows) {
        return rows.intStream()
                .sorted()
                .mapToObj(row -> new MemoryChange(state, row).ref())
                .toList();
    }

    private static IntSet without(IntSet all, IntSet excluded) {
        IntSet rest = new IntLinkedOpenHashSet();
        all.intStream().filter(each -> !excluded.contains(each)).forEach(rest::add);
        return rest;
    }
}
