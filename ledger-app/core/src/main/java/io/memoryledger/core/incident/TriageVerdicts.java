package io.memoryledger.core.incident;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.TriageIncident;
import io.memoryledger.api.event.IncidentEvent.SuspectsTriaged;
import io.memoryledger.api.model.Incident;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.TriageMethod;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.decision.TriageFindings;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.ItemLists;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The method's verdicts. Unlike a person's, each stands only until the incident gains a root. */
public final class TriageVerdicts {
    private TriageVerdicts() {}

    public static Acceptance<Incident> give(CommandContext context, TriageIncident command) {
        TenantState state = context.state();
        RootsAndVerdicts verdicts = new RootsAndVerdicts(state, Incidents.notWithdrawn(state, command.id()));
        TriageFindings findings = findingsFor(context, verdicts)
                .orElseThrow(() -> RefusalCode.UNAVAILABLE.because(
                        "the incident gained a root while it was being triaged; send this again"));
        IntSet takenBack = takeBackAllBut(findings.noTrace(), verdicts);
        Descendants reach = verdicts.descendants();
        IntSet cleared = new IntOpenHashSet(reach.exposed().keySet());
        cleared.retainAll(findings.noTrace());
        // A look outside the lineage may have found these since the findings were made.
        cleared.removeIf(item -> verdicts.linkOf(item, reach.derived().keySet()).isPresent());
        verdicts.cleared.addAll(cleared);
        verdicts.triaged.addAll(cleared);
        Items listed = ItemLists.items(state, cleared);
        HoldChanges holds = new HoldChanges(verdicts);
        if (command.dryRun()) {
            return Acceptance.of(holds.dryRun().triaged(command.id(), listed));
        }
        if (!cleared.isEmpty() || !takenBack.isEmpty()) {
            context.append(event(verdicts, findings.method(), cleared, takenBack));
        }
        Acceptance<Incident> held = holds.appendEvents(context, command.id(), false);
        return new Acceptance<>(() -> held.reply().get().triaged(command.id(), listed), false);
    }

    /** For a command that has added roots. Without findings that cover them, every clear of triage is taken back. */
    static Optional<SuspectsTriaged> judgeAgain(CommandContext context, RootsAndVerdicts verdicts) {
        Optional<TriageFindings> findings = findingsFor(context, verdicts);
        IntSet takenBack = takeBackAllBut(findings.map(TriageFindings::noTrace).orElse(IntSet.of()), verdicts);
        return takenBack.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        event(verdicts, findings.map(TriageFindings::method).orElse(null), IntSet.of(), takenBack));
    }

    private static Optional<TriageFindings> findingsFor(CommandContext context, RootsAndVerdicts verdicts) {
        return context.searchResults().triage().filter(found -> found.roots().containsAll(verdicts.roots));
    }

    private static IntSet takeBackAllBut(IntSet noTrace, RootsAndVerdicts verdicts) {
        IntSet takenBack = new IntOpenHashSet(verdicts.triaged);
        takenBack.removeIf(noTrace::contains);
        verdicts.takeBack(takenBack);
        return takenBack;
    }

    private static SuspectsTriaged event(
            RootsAndVerdicts verdicts, @Nullable TriageMethod method, IntSet cleared, IntSet takenBack) {
        return new SuspectsTriaged(
                verdicts.incident.id(),
                method,
                ItemLists.refs(verdicts.state, cleared),
                ItemLists.refs(verdicts.state, takenBack));
    }
}
