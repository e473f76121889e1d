package io.memoryledger.core;

import io.memoryledger.api.Call;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.command.AskGate;
import io.memoryledger.api.command.Erase;
import io.memoryledger.api.command.GateAction;
import io.memoryledger.api.command.GiveVerdicts;
import io.memoryledger.api.command.OpenContext;
import io.memoryledger.api.command.OpenIncident;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.RetestIncident;
import io.memoryledger.api.command.Search;
import io.memoryledger.api.command.TriageIncident;
import io.memoryledger.core.access.Access;
import io.memoryledger.core.audit.ErasureReach;
import io.memoryledger.core.content.Hasher;
import io.memoryledger.core.conversation.Contexts;
import io.memoryledger.core.conversation.Searches;
import io.memoryledger.core.conversation.SessionCalls;
import io.memoryledger.core.decision.SearchIndex;
import io.memoryledger.core.decision.SearchRequest;
import io.memoryledger.core.decision.SearchResults;
import io.memoryledger.core.decision.Submission;
import io.memoryledger.core.gate.GateSearch;
import io.memoryledger.core.incident.RetestPlan;
import io.memoryledger.core.incident.TriageJudge;
import io.memoryledger.core.incident.TriageScope;
import io.memoryledger.core.input.CallValidator;
import io.memoryledger.core.input.Limits;
import io.memoryledger.core.lead.LeadTriage;
import io.memoryledger.core.quotes.QuoteSearch;
import io.memoryledger.core.recall.Recalls;
import io.memoryledger.core.subject.CallSubjects;
import io.memoryledger.core.view.LedgerView;
import io.memoryledger.core.view.Lookup;
import io.memoryledger.core.view.TenantReader;
import io.memoryledger.core.watch.LookPreparer;
import io.memoryledger.core.watch.TriageLateWrites;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Does a command's searching before it reaches the aggregate, while the tenant's other commands go on. */
public record CommandPreparer(
        TenantReader reader, SearchIndex search, TriageJudge triage, Hasher hasher, Limits limits) {
    private static final int ITEMS_PER_READ = 500;

    /**
     * Makes the submission for a command.
     *
     * @throws io.memoryledger.api.LedgerException for a call that is refused already, and so is not searched for
     */
    public <R> Submission<R> prepare(String actor, Call<R> command) {
        SearchResults searchResults = SearchResults.NONE;
        if (command instanceof Recall recall) {
            SearchRequest request = admitted(
                    actor,
                    recall,
                    (view, call) -> Recalls.requestOf(view.state(), Lookup.key(view.state(), actor), call));
            searchResults = new SearchResults(Map.of(request, search.propose(request)), IntSet.of(), 0);
        } else if (command instanceof Search asked) {
            SearchRequest request = admitted(
                    actor,
                    asked,
                    (view, call) -> Searches.requestOf(view.state(), Lookup.key(view.state(), actor), call, limits));
            searchResults = new SearchResults(Map.of(request, search.propose(request)), IntSet.of(), 0);
        } else if (command instanceof AskGate ask) {
            admitted(actor, ask, (view, call) -> call);
            searchResults = forGate(
                    ask,
                    view -> new GateSearch.Asker(
                            view.state().session(ask.session()).filter(Lookup.key(view.state(), actor)::reaches),
                            List.of()));
        } else if (command instanceof GateAction gate) {
            GateAction withHandles = admitted(actor, gate, (view, call) -> call);
            searchResults = forGate(
                    new AskGate("", gate.ref(), gate.name(), gate.arguments()),
                    view -> SessionCalls.askerOf(view, hasher, Lookup.key(view.state(), actor), withHandles));
        } else if (command instanceof OpenContext open) {
            Optional<SearchRequest> request = admitted(
                    actor,
                    open,
                    (view, call) -> Contexts.requestOf(view.state(), Lookup.key(view.state(), actor), call, limits));
            searchResults = new SearchResults(
                    request.stream().collect(Collectors.toMap(Function.identity(), search::propose)), IntSet.of(), 0);
        } else if (command instanceof RetestIncident retest) {
            RetestPlan plan =
                    admitted(actor, retest, (view, call) -> RetestPlan.of(view.state(), view.contents(), call));
            searchResults = looks().forRetest(retest, forRetest(plan, retest.marker()));
        } else if (command instanceof OpenIncident open && open.dryRun()) {
            searchResults = admitted(actor, open, looks()::forDryRun).get();
        } else if (command instanceof TriageIncident asked) {
            searchResults = forTriage(admitted(actor, asked, (view, call) -> scopeOf(view, call.id())));
        } else if (command instanceof LeadTriage due) {
            searchResults = forTriage(reader.read(view -> scopeOf(view, due.incident())));
        } else if (command instanceof TriageLateWrites late) {
            searchResults = looks().forLateWrites(late);
        } else if (command instanceof GiveVerdicts verdicts) {
            searchResults = forTriage(admitted(actor, verdicts, (view, call) -> TriageScope.after(view.state(), call)));
        } else if (command instanceof Erase erase) {
            searchResults = forErasure(actor, erase);
        }
        return new Submission<>(actor, command, searchResults);
    }

    public LookPreparer looks() {
        return new LookPreparer(reader, triage, hasher);
    }

    private static Optional<TriageScope> scopeOf(LedgerView view, String incident) {
        return view.state().incident(incident).map(found -> TriageScope.of(view.state(), found));
    }

    private SearchResults forTriage(Optional<TriageScope> scope) {
        return SearchResults.ofTriage(scope.map(triage::judge));
    }

    private SearchResults forGate(AskGate ask, Function<LedgerView, GateSearch.Asker> asker) {
        return SearchResults.ofGate(new GateSearch(reader, hasher).search(ask, asker));
    }

    private SearchResults forErasure(String actor, Erase erase) {
        QuoteSearch quotes = new QuoteSearch();
        IntSet items = admitted(actor, erase, (view, call) -> {
            ErasureReach reach = new ErasureReach(view, hasher, call);
            // The id as it was given is still wanted once it is erased, and the stored one if a pseudonym was given.
            Stream.concat(Stream.ofNullable(erase.subject()), reach.subjectId().stream())
                    .forEach(quotes::addId);
            return reach.fresh();
        });
        quotes.searchAhead(reader, items);
        return SearchResults.ofErasure(quotes);
    }

    private SearchResults forRetest(RetestPlan plan, String marker) {
        int items = reader.read(view -> view.state().itemCount());
        IntSet carriers = new IntLinkedOpenHashSet();
        IntStream.iterate(0, after -> after < items, after -> after + ITEMS_PER_READ)
                .forEach(after -> carriers.addAll(reader.<IntSet>read(view -> RetestPlan.carriers(
                        view.state(), view.contents(), marker, after, Math.min(items, after + ITEMS_PER_READ)))));
        return new SearchResults(
                plan.searches().collect(Collectors.toMap(Function.identity(), search::propose)), carriers, items);
    }

    /** The question gets the command as its rule will, with handles for subjects. */
    private <C extends Call<?>, T> T admitted(String actor, C command, BiFunction<LedgerView, C, T> question) {
        return reader.read(view -> {
            Access.authorize(view.state(), actor, command.getClass(), view.now());
            CallValidator.check(command, limits);
            CallSubjects<C> subjects = new CallSubjects<>(view.state(), view.contents(), hasher, actor, command);
            try {
                return question.apply(view, subjects.withHandles());
            } catch (LedgerException refusal) {
                throw subjects.reworded(refusal);
            }
        });
    }
}
