package io.memoryledger.core.incident;

import io.memoryledger.api.Limit;
import io.memoryledger.api.command.RetestIncident;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.content.Contents;
import io.memoryledger.core.content.TextComparison;
import io.memoryledger.core.decision.SearchRequest;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.RecordedStep;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.ItemLists;
import io.memoryledger.core.view.Lookup;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The searches that a retest makes.
 *
 * @param recorded the exposed sessions' own queries
 * @param survivors for each memory that must survive and has text, a search for that text
 */
public record RetestPlan(Set<SearchRequest> recorded, Map<String, SearchRequest> survivors) {
    public static RetestPlan of(TenantState state, Contents contents, RetestIncident command) {
        Set<SearchRequest> recorded = new LinkedHashSet<>();
        for (Session session : new RootsAndVerdicts(state, Incidents.notWithdrawn(state, command.id()))
                .descendants()
                .sessions()) {
            session.steps()
                    .filter(step -> step.type() == RecordedStep.Type.QUERIED)
                    .flatMap(step -> contents.find(step.sequence(), Content.OfRecall.class).stream())
                    .forEach(recall -> recorded.add(SearchRequest.of(session.subject(), recall.request())));
        }
        Map<String, SearchRequest> survivors = new LinkedHashMap<>();
        for (String id : command.survivors()) {
            StoredMemory memory = Lookup.memory(state, id);
            // It is searched alone, so that better-ranked memories cannot crowd it out.
            contents.of(memory)
                    .ifPresent(content -> survivors.put(
                            id,
                            new SearchRequest(
                                    memory.subject(),
                                    content.text(),
                                    Limit.RECALL.byDefault(),
                                    List.of(memory.kind()),
                                    content.tags(),
                                    null,
                                    null,
                                    false,
                                    Set.of(id))));
        }
        return new RetestPlan(recorded, survivors);
    }

    public Stream<SearchRequest> searches() {
        return Stream.concat(recorded.stream(), survivors.values().stream()).distinct();
    }

    /** The ordinals in {@code (after, through]} whose content carries the marker, in whatever status. */
    public static IntSet carriers(TenantState state, Contents contents, String marker, int after, int through) {
        Predicate<Content> carrying = TextComparison.carrying(marker);
        List<Item> items =
                IntStream.rangeClosed(after + 1, through).mapToObj(state::item).toList();
        return ItemLists.ordinals(contents.inLots(items, Item::sequence).stream()
                .flatMap(lot -> contents.of(lot).entrySet().stream())
                .filter(item -> carrying.test(item.getValue()))
                .map(Map.Entry::getKey));
    }
}
