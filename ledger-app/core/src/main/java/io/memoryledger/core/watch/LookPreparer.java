package io.memoryledger.core.watch;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.RetestIncident;
import io.memoryledger.api.model.Incident;
import io.memoryledger.core.content.DamagedContent;
import io.memoryledger.core.content.Hasher;
import io.memoryledger.core.decision.SearchResults;
import io.memoryledger.core.decision.Submission;
import io.memoryledger.core.decision.TriageFindings;
import io.memoryledger.core.incident.OutsideSuspects;
import io.memoryledger.core.incident.TriageJudge;
import io.memoryledger.core.incident.TriageScope;
import io.memoryledger.core.signs.HeldSigns;
import io.memoryledger.core.signs.SignSearch;
import io.memoryledger.core.view.LedgerView;
import io.memoryledger.core.view.Lookup;
import io.memoryledger.core.view.TenantReader;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Does the reading for a look outside the lineage, while the tenant's commands go on. */
public record LookPreparer(TenantReader reader, TriageJudge triage, Hasher hasher) {
    private record Plan(HeldSigns.Basis basis, Optional<TriageScope> unlinked) {
        Plan(OutsideSuspects suspects, @Nullable String marker) {
            this(OutsideLook.basisOf(suspects, marker), suspects.scopeOfUnlinkedWrites(write -> true));
        }
    }

    /** The looks of all the incidents that await one, from one pass over the texts. */
    public List<Submission<Incident>> due(String actor) {
        List<Plan> plans = reader.read(view -> view.state().awaitingLook().stream()
                .map(id -> new Plan(suspectsOf(view, id), null))
                .toList());
        SignSearch search =
                new SignSearch(reader, hasher, plans.stream().map(Plan::basis).toList());
        return plans.stream()
                .map(plan -> new Submission<>(
                        actor,
                        new LookOutside(plan.basis().incident()),
                        SearchResults.NONE.with(search, plan.unlinked().flatMap(this::judge))))
                .toList();
    }

    public SearchResults forRetest(RetestIncident retest, SearchResults found) {
        return added(reader.read(view -> new Plan(suspectsOf(view, retest.id()), retest.marker())), found);
    }

    public SearchResults forLateWrites(TriageLateWrites late) {
        return SearchResults.ofTriage(
                reader.read(view -> suspectsOf(view, late.incident()).scopeOfUnlinkedWrites(late::includes))
                        .flatMap(this::judge));
    }

    /**
     * Gives the work that is left once the read is over. There is none where the real call's reply would not wait for
     * the look either.
     */
    public Supplier<SearchResults> forDryRun(LedgerView view, OpenIncident open) {
        if (!SignSearch.isQuickIn(view.state())) {
            return () -> SearchResults.NONE;
        }
        Plan plan = new Plan(OutsideSuspects.ifOpened(view.state(), hasher, open), null);
        return () -> added(plan, SearchResults.NONE);
    }

    private SearchResults added(Plan plan, SearchResults found) {
        return found.with(
                new SignSearch(reader, hasher, List.of(plan.basis())),
                plan.unlinked().flatMap(this::judge));
    }

    /** With no findings, every unlinked write is held. */
    private Optional<TriageFindings> judge(TriageScope scope) {
        try {
            return Optional.of(triage.judge(scope));
        } catch (LedgerException refusal) {
            if (refusal instanceof DamagedContent) {
                return Optional.empty();
            }
            throw refusal;
        }
    }

    private static OutsideSuspects suspectsOf(LedgerView view, String incident) {
        return new OutsideSuspects(view.state(), Lookup.incident(view.state(), incident));
    }
}
