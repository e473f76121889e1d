package io.memoryledger.core.incident;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.GiveVerdicts;
import io.memoryledger.api.event.IncidentEvent.ChangesJudged;
import io.memoryledger.api.event.IncidentEvent.TombstoneLifted;
import io.memoryledger.api.event.IncidentEvent.VerdictsGiven;
import io.memoryledger.api.event.Revision;
import io.memoryledger.api.model.Incident;
import io.memoryledger.api.model.Items;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.ItemLists;
import io.memoryledger.core.view.Lookup;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A responder's verdicts. All those of one call are checked against the incident as it stood before it. */
public final class Verdicts {
    private final TenantState state;
    private final IncidentState incident;
    private final RootsAndVerdicts rootsAndVerdicts;
    private final Descendants before;

    private Verdicts(TenantState state, IncidentState incident) {
        this.state = state;
        this.incident = incident;
        rootsAndVerdicts = new RootsAndVerdicts(state, incident);
        before = rootsAndVerdicts.descendants();
    }

    public static Acceptance<Incident> give(CommandContext context, GiveVerdicts command) {
        requireOneVerdictEach(command);
        return new Verdicts(context.state(), Incidents.notWithdrawn(context.state(), command.id()))
                .apply(context, command);
    }

    private Acceptance<Incident> apply(CommandContext context, GiveVerdicts command) {
        String id = command.id();
        JudgedItems judged = new JudgedItems(rootsAndVerdicts, before);
        IntSet cleared = judged.cleared(command);
        IntSet confirmed = judged.confirmed(command);
        command.release().memories().forEach(this::requireReleasableMemory);
        command.release().sources().forEach(this::requireReleasableSource);
        Items released = new Items(
                command.release().memories().stream()
                        .distinct()
                        .filter(memory -> !incident.released()
                                .contains(Lookup.memory(state, memory).ordinal()))
                        .toList(),
                command.release().sources().stream()
                        .distinct()
                        .filter(incident.tombstones()::contains)
                        .toList());
        judgeChanges(context, command);
        if (!cleared.isEmpty() || !confirmed.isEmpty() || released.size() > 0) {
            context.append(
                    new VerdictsGiven(id, ItemLists.refs(state, cleared), ItemLists.refs(state, confirmed), released));
        }
        rootsAndVerdicts.cleared.addAll(cleared);
        cleared.forEach((int item) -> rootsAndVerdicts.triaged.remove(item));
        released.memories()
                .forEach(memory -> rootsAndVerdicts.released.add(
                        Lookup.memory(state, memory).ordinal()));
        rootsAndVerdicts.addRoots(id, confirmed).ifPresent(added -> {
            context.append(added);
            TriageVerdicts.judgeAgain(context, rootsAndVerdicts).ifPresent(context::append);
        });
        released.sources().forEach(source -> context.append(new TombstoneLifted(id, source)));
        return new HoldChanges(rootsAndVerdicts).appendEvents(context, id, false);
    }

    private void judgeChanges(CommandContext context, GiveVerdicts command) {
        QuestionedChanges changes = new QuestionedChanges(rootsAndVerdicts, before);
        IntSet cleared = changes.rowsOf(command.clearChanges(), "clearChanges");
        IntSet confirmed = changes.rowsOf(command.confirmChanges(), "confirmChanges");
        incident.clearedChanges().forEach((int row) -> cleared.remove(row));
        incident.confirmedChanges().forEach((int row) -> confirmed.remove(row));
        if (!cleared.isEmpty() || !confirmed.isEmpty()) {
            context.append(new ChangesJudged(
                    incident.id(), QuestionedChanges.refs(state, cleared), QuestionedChanges.refs(state, confirmed)));
        }
        if (!confirmed.isEmpty()) {
            Incidents.reopenIfClosed(context, incident);
        }
        rootsAndVerdicts.clearedChanges.addAll(cleared);
        confirmed.forEach((int row) -> rootsAndVerdicts.clearedChanges.remove(row));
        rootsAndVerdicts.confirmedChanges.addAll(confirmed);
    }

    private void requireReleasableMemory(String id) {
        int ordinal = Lookup.memory(state, id).ordinal();
        if (incident.roots().contains(ordinal)) {
            throw RefusalCode.CONFLICT.because(
                    "release: '" + id + "' is a root; withdraw the incident if it is harmless");
        }
        if (!incident.quarantined().contains(ordinal) && !incident.released().contains(ordinal)) {
            throw notQuarantined(id);
        }
    }

    private void requireReleasableSource(String id) {
        if (!incident.tombstones().contains(id)
                && Lookup.source(state, id).newestFirst().noneMatch(revision -> incident.quarantined()
                        .contains(revision.ordinal()))) {
            throw notQuarantined(id);
        }
    }

    private static LedgerException notQuarantined(String id) {
        return RefusalCode.CONFLICT.because("release: '" + id + "' is not quarantined by this incident");
    }

    private static void requireOneVerdictEach(GiveVerdicts command) {
        if (command.size() == 0) {
            throw RefusalCode.INVALID_REQUEST.because("clear, confirm and release are all empty");
        }
        List<Items> verdicts = List.of(command.clear(), command.confirm(), command.release());
        refuseOverlap(verdicts.stream().map(Items::memories));
        refuseOverlap(verdicts.stream().map(Items::sources));
        refuseOverlap(Stream.of(command.clearChanges(), command.confirmChanges()));
        refuseOverlap(
                Stream.of(command.clearRevisions(), command.confirmRevisions()).map(revisions -> revisions.stream()
                        .map(each -> each.source() + "@" + each.revision())
                        .toList()));
        // A source named whole could mean the very revision that is named singly.
        refuseOverlap(Stream.of(command.clear().sources(), sourcesOf(command.confirmRevisions())));
        refuseOverlap(Stream.of(command.confirm().sources(), sourcesOf(command.clearRevisions())));
    }

    private static List<String> sourcesOf(List<Revision> revisions) {
        return revisions.stream().map(Revision::source).toList();
    }

    private static void refuseOverlap(Stream<List<String>> verdicts) {
        Set<String> named = new HashSet<>();
        verdicts.flatMap(ids -> ids.stream().distinct())
                .filter(id -> !named.add(id))
                .findFirst()
                .ifPresent(id -> {
                    throw RefusalCode.INVALID_REQUEST.because("'" + id + "' is given two verdicts");
                });
    }
}
