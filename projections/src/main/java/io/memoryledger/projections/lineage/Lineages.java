package io.memoryledger.projections.lineage;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.model.Status;
import io.memoryledger.api.query.GetLineage;
import io.memoryledger.api.query.GetLineage.Lineage;
import io.memoryledger.core.incident.Descendants;
import io.memoryledger.core.incident.RootsAndVerdicts;
import io.memoryledger.core.state.Action;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.RecordedStep;
import io.memoryledger.core.state.SeenItems;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.ItemLists;
import io.memoryledger.core.view.LedgerView;
import io.memoryledger.core.view.Lookup;
import io.memoryledger.core.view.TenantReader;
import io.memoryledger.projections.Answer;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.past.PastState;
import io.memoryledger.projections.reading.ExactlyOne;
import io.memoryledger.projections.reading.Page;
import io.memoryledger.projections.timeline.HoldHistory;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/** Chooses what a lineage graph shows, the nearest first. */
public final class Lineages {
    private Lineages() {}

    public static Answer<Lineage> of(TenantData tenant, GetLineage query) {
        ExactlyOne.require("incident, source and memory", query.incident(), query.source(), query.memory());
        TenantReader moment = PastState.asOf(tenant, query.asOf());
        int limit = Page.size(query.limit());
        String incident = query.incident();
        if (incident != null) {
            HoldHistory history = new HoldHistory(tenant, moment, incident);
            return moment.read(view -> ofIncident(view, incident, history, limit))
                    .answer(tenant);
        }
        return moment.read(view -> around(view, starts(view.state(), query), limit))
                .answer(tenant);
    }

    private static List<? extends Item> starts(TenantState state, GetLineage query) {
        return query.memory() != null
                ? List.of(Lookup.memory(state, query.memory()))
                : Lookup.source(state, requireNonNull(query.source())).revisionsFrom(1);
    }

    /** All that it has ever held, so that the graph can show the recovery too. */
    static Graph ofIncident(LedgerView view, String id, HoldHistory history, int limit) {
        TenantState state = view.state();
        IncidentState incident = Lookup.incident(state, id);
        Descendants standing = HoldHistory.afterVerdicts(state, incident);
        IntSet roots = new IntLinkedOpenHashSet(incident.roots());
        // A root that was a suspect first is drawn as exposed, which is how it came to be one.
        roots.removeIf((int root) -> history.of(root).stream().anyMatch(hold -> hold.status() == Status.SUSPECT));
        roots.addAll(incident.copies());
        Descendants first = new Descendants(state, roots, IntSet.of(), IntSet.of());
        Graph graph = new Graph(view, limit, history::of);
        IntSet quarantined = history.everQuarantined();
        IntConsumer draw = ordinal -> {
            if (first.exposed().containsKey(ordinal)) {
                graph.addExposed(state.item(ordinal), state.item(first.exposed().get(ordinal)));
            } else {
                graph.add(state.item(ordinal));
            }
        };
        // Half the room at most goes to each of these, so that a wide quarantine leaves some for what it led to.
        int half = (limit + 1) / 2;
        standing.derived()
                .keySet()
                .intStream()
                .filter(quarantined::contains)
                .limit(half)
                .forEach(draw);
        List<Action> actions = standing.actions().stream()
                .filter(action -> action.asks().get(0).sequence() < history.end())
                .toList();
        actions.stream().limit(half / 2).forEach(graph::add);
        new RootsAndVerdicts(state, incident).unjudgedOrigins(standing).forEach(graph::add);
        Stream.of(
                        quarantined,
                        standing.frontier(),
                        first.frontier(),
                        first.exposed().keySet(),
                        history.everHeld())
                .forEach(group ->
                        group.intStream().filter(history.everHeld()::contains).forEach(draw));
        incident.cleared().forEach(draw);
        actions.stream().skip(half / 2).forEach(graph::add);
        return graph.connect(item -> history.everHeld().contains(item.ordinal()));
    }

    /** What the items derive from, what their own sessions had seen, and all that came of them. */
    private static Graph around(LedgerView view, List<? extends Item> starts, int limit) {
        TenantState state = view.state();
        Graph graph = new Graph(view, limit, ordinal -> List.of());
        starts.forEach(graph::add);
        Set<Item> ancestors = new HashSet<>();
        Deque<Item> waiting = new ArrayDeque<>(starts);
        while (!waiting.isEmpty()) {
            waiting.remove().derivedFrom().stream().filter(ancestors::add).forEach(parent -> {
                graph.add(parent);
                waiting.add(parent);
            });
        }
        Descendants descendants = new Descendants(state, ItemLists.ordinals(starts.stream()), IntSet.of(), IntSet.of());
        descendants.derived().keySet().forEach((int ordinal) -> graph.add(state.item(ordinal)));
        for (Item start : starts) {
            if (start.hasExposedEdges()) {
                SeenItems.before(start.authoredAt().orElseThrow()).sightings().stream()
                        .map(RecordedStep::item)
                        .filter(seen -> !ancestors.contains(seen) && !starts.contains(seen))
                        .forEach(seen -> {
                            graph.addExposed(start, null);
                            graph.add(seen);
                        });
            }
        }
        descendants.actions().forEach(graph::add);
        descendants
                .exposed()
                .int2IntEntrySet()
                .forEach(exposure ->
                        graph.addExposed(state.item(exposure.getIntKey()), state.item(exposure.getIntValue())));
        return graph.connect(item -> true);
    }
}
