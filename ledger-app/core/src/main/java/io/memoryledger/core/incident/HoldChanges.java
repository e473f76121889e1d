package io.memoryledger.core.incident;

import io.memoryledger.api.event.IncidentEvent.ChangeRef;
import io.memoryledger.api.event.IncidentEvent.ChangesQuestioned;
import io.memoryledger.api.event.IncidentEvent.ChangesUndone;
import io.memoryledger.api.event.IncidentEvent.ItemsReturned;
import io.memoryledger.api.event.IncidentEvent.ItemsSuspected;
import io.memoryledger.api.event.IncidentEvent.MemoriesQuarantined;
import io.memoryledger.api.event.IncidentEvent.OutsideSuspectsFound;
import io.memoryledger.api.event.IncidentEvent.RootsAdded;
import io.memoryledger.api.event.IncidentEvent.SourceTombstoned;
import io.memoryledger.api.event.ItemRefs;
import io.memoryledger.api.event.Revision;
import io.memoryledger.api.model.Incident;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.OutsideLink;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.ItemLists;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The difference between what an incident holds and what it should hold. */
final class HoldChanges {
    private final RootsAndVerdicts rootsAndVerdicts;
    private final TenantState state;
    private final IncidentState incident;
    private final Descendants descendants;
    private final RootsAndVerdicts.HeldCopies newCopies;
    private final IntSet toQuarantine;
    private final IntSet toSuspect;
    private final IntSet toReturn;
    private final int changed;

    HoldChanges(RootsAndVerdicts rootsAndVerdicts) {
        this.rootsAndVerdicts = rootsAndVerdicts;
        state = rootsAndVerdicts.state;
        incident = rootsAndVerdicts.incident;
        Descendants byEdges = rootsAndVerdicts.descendants();
        newCopies = rootsAndVerdicts.holdCopies(byEdges);
        descendants = newCopies.quarantined().isEmpty() && newCopies.suspected().isEmpty()
                ? byEdges
                : rootsAndVerdicts.descendants();
        IntSet quarantined = descendants.derived().keySet();
        IntSet suspect = descendants.exposed().keySet();
        toQuarantine = without(quarantined, incident.quarantined());
        toSuspect = without(suspect, incident.suspect());
        toReturn = without(without(incident.quarantined(), quarantined), suspect);
        toReturn.addAll(without(without(incident.suspect(), quarantined), suspect));
        changed = memoriesWithHolds(toQuarantine, 0) + memoriesWithHolds(toSuspect, 0) + memoriesWithHolds(toReturn, 1);
    }

    Descendants descendants() {
        return descendants;
    }

    Incident dryRun() {
        return rootsAndVerdicts.describe(null, descendants, changed);
    }

    /** Drafts the events that close the difference. */
    Acceptance<Incident> appendEvents(CommandContext context, String id, boolean created) {
        if (!newCopies.quarantined().isEmpty()) {
            context.append(new RootsAdded(
                    id, ItemLists.refs(state, IntSet.of()), ItemLists.refs(state, newCopies.quarantined())));
        }
        appendLinks(context, id, newCopies.suspected());
        QuestionedChanges changes = new QuestionedChanges(rootsAndVerdicts, descendants);
        IntSet concerned = changes.concerned();
        IntSet toBeUndone = changes.undone();
        // Before the holds, so that no moment of the past shows a replaced memory as active.
        List<ChangeRef> questioned = changes(without(without(concerned, toBeUndone), incident.questioned()));
        if (!questioned.isEmpty()) {
            context.append(new ChangesQuestioned(id, questioned, List.of()));
        }
        ItemRefs quarantined = ItemLists.refs(state, toQuarantine);
        if (!quarantined.memories().isEmpty()) {
            context.append(new MemoriesQuarantined(id, quarantined.memories()));
        }
        quarantined.sources().stream()
                .collect(Collectors.groupingBy(
                        Revision::source,
                        LinkedHashMap::new,
                        Collectors.mapping(Revision::revision, Collectors.toList())))
                .forEach((source, revisions) -> context.append(new SourceTombstoned(id, source, revisions)));
        if (!toSuspect.isEmpty()) {
            context.append(new ItemsSuspected(id, ItemLists.refs(state, toSuspect)));
        }
        if (!toReturn.isEmpty()) {
            context.append(new ItemsReturned(id, ItemLists.refs(state, toReturn)));
        }
        List<ChangeRef> dropped = changes(without(incident.questioned(), concerned));
        if (!dropped.isEmpty()) {
            context.append(new ChangesQuestioned(id, List.of(), dropped));
        }
        List<ChangeRef> undone = changes(without(toBeUndone, incident.undone()));
        List<ChangeRef> reinstated = changes(without(incident.undone(), toBeUndone));
        if (!undone.isEmpty() || !reinstated.isEmpty()) {
            context.append(new ChangesUndone(id, undone, reinstated));
        }
        return new Acceptance<>(() -> rootsAndVerdicts.describe(id, descendants, changed), created);
    }

    static void appendLinks(CommandContext context, String id, Map<OutsideLink, IntSet> links) {
        TenantState state = context.state();
        links.forEach((link, items) -> context.append(new OutsideSuspectsFound(
                id, link.reason(), ItemLists.refs(state, IntSet.of(link.via())), ItemLists.refs(state, items))));
    }

    private int memoriesWithHolds(IntSet ordinals, int holds) {
        return (int) ordinals.intStream()
                .filter(ordinal -> state.holdsOn(ordinal) == holds && state.item(ordinal) instanceof StoredMemory)
                .count();
    }

    private List<ChangeRef> changes(IntSet rows) {
        return QuestionedChanges.refs(state, rows);
    }

    private static IntSet without(IntSet all, IntSet excluded) {
        IntSet rest = new IntLinkedOpenHashSet();
        all.intStream().filter(each -> !excluded.contains(each)).forEach(rest::add);
        return rest;
    }
}
