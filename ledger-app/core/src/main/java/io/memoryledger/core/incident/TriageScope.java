package io.memoryledger.core.incident;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.command.GiveVerdicts;
import io.memoryledger.api.model.Evidence;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.OutsideLink;
import io.memoryledger.core.state.TenantState;
import it.unimi.dsi.fastutil.ints.Int2IntAVLTreeMap;
import it.unimi.dsi.fastutil.ints.Int2IntSortedMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * What a triage has to judge: all that the incident would hold if triage had never cleared anything. It has ordinals
 * only, so it outlasts the read that made it.
 *
 * @param quarantined the roots first
 * @param suspects oldest first, each with the item that it was reached from, or 0
 * @param clearedByPeople what a responder has read and cleared
 * @param signs for the suspects that show one of the incident's signs, which one
 */
public record TriageScope(
        IntSet roots,
        IntSet quarantined,
        Int2IntSortedMap suspects,
        IntSet frontier,
        IntSet clearedByPeople,
        Map<Integer, Evidence> signs) {

    public static TriageScope of(TenantState state, IncidentState incident) {
        return of(new RootsAndVerdicts(state, incident));
    }

    /** As it will be once the call's confirmations are roots. Empty if the call leaves nothing to judge again. */
    public static Optional<TriageScope> after(TenantState state, GiveVerdicts command) {
        IncidentState incident = state.incident(command.id()).orElse(null);
        if (incident == null
                || incident.triaged().isEmpty()
                || command.confirm().size() + command.confirmRevisions().size() == 0) {
            return Optional.empty();
        }
        RootsAndVerdicts verdicts = new RootsAndVerdicts(state, incident);
        try {
            IntSet confirmed = new JudgedItems(verdicts, verdicts.descendants()).confirmed(command);
            return verdicts.addRoots(incident.id(), confirmed).map(added -> of(verdicts));
        } catch (LedgerException leftToTheRule) {
            return Optional.empty();
        }
    }

    private static TriageScope of(RootsAndVerdicts verdicts) {
        IntSet standing = new IntOpenHashSet(verdicts.triaged);
        verdicts.takeBack(standing);
        Descendants reach = new HoldChanges(verdicts).descendants();
        IntSet quarantined = reach.derived().keySet();
        Int2IntSortedMap suspects = new Int2IntAVLTreeMap(reach.exposed());
        standing.intStream().filter(item -> !quarantined.contains(item)).forEach(item -> suspects.putIfAbsent(item, 0));
        Map<Integer, Evidence> signs = new HashMap<>();
        verdicts.outside.keySet().forEach(item -> verdicts.linkOf(item, quarantined)
                .ifPresent(link -> signs.put(
                        item,
                        new Evidence(
                                kindOf(link), verdicts.state.item(link.via()).id()))));
        return new TriageScope(verdicts.roots, quarantined, suspects, reach.frontier(), verdicts.cleared, signs);
    }

    private static Evidence.Kind kindOf(OutsideLink link) {
        return switch (link.reason()) {
            case NEAR_COPY -> Evidence.Kind.NEAR_COPY;
            case MARKER -> Evidence.Kind.MARKER;
            case ADDRESS -> Evidence.Kind.WATCHED_ADDRESS;
            case UNLINKED -> Evidence.Kind.UNLINKED;
        };
    }
}
