package io.memoryledger.projections.incident;

import io.memoryledger.api.model.Change;
import io.memoryledger.api.query.GetFrontier;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.Lookup;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.reading.Descriptions;
import io.memoryledger.projections.reading.ItemTexts;
import io.memoryledger.projections.reading.Page;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The first of an incident's unjudged retractions and supersessions, for a page of its frontier. */
final class ChangesToJudge {
    private static final int MOST_MEMORIES_SHOWN = 20;

    /** {@code replacement} is 0 for a retraction. */
    private record Entry(Change change, IntList memories, int replacement) {
        IntStream ordinals() {
            return IntStream.concat(
                    memories.intStream(), IntStream.of(replacement).filter(ordinal -> ordinal != 0));
        }
    }

    private final List<Entry> entries;

    ChangesToJudge(TenantData tenant, GetFrontier query) {
        List<Entry> first = query.cursor() != null
                ? List.of()
                : tenant.read(view -> Page.slice(
                                new HoldExplanations(view, Lookup.incident(view.state(), query.id()))
                                        .changes()
                                        .unjudged(),
                                query.limit(),
                                null)
                        .map(change -> entry(view.state(), change))
                        .entries());
        Int2IntMap lengths = new Int2IntOpenHashMap();
        ItemTexts.forEach(
                tenant,
                first.stream().flatMapToInt(Entry::ordinals),
                (content, ordinal) ->
                        lengths.put(ordinal, ItemTexts.searchable(content).length()));
        entries = Page.slice(first, query.limit(), null, entry -> entry.ordinals()
                        .map(lengths::get)
                        .sum())
                .entries();
    }

    /** Of the items whose text it shows. */
    IntStream ordinals() {
        return entries.stream().flatMapToInt(Entry::ordinals);
    }

    List<GetFrontier.UnjudgedChange> with(TenantState state, ItemTexts texts) {
        IntFunction<GetFrontier.ChangedItem> shown = ordinal -> {
            Item item = state.item(ordinal);
            return new GetFrontier.ChangedItem(
                    Descriptions.type(item),
                    item.id(),
                    Descriptions.revision(item),
                    Descriptions.subject(item),
                    texts.text(ordinal));
        };
        return entries.stream()
                .map(entry -> new GetFrontier.UnjudgedChange(
                        entry.change().id(),
                        entry.change().act(),
                        entry.change().session(),
                        entry.change().memories().size(),
                        entry.memories().intStream().mapToObj(shown).toList(),
                        entry.replacement() == 0 ? null : shown.apply(entry.replacement())))
                .toList();
    }

    private static Entry entry(TenantState state, Change change) {
        int replacement = 0;
        if (change.replacement() != null) {
            replacement = change.revision() == null
                    ? Lookup.memory(state, change.replacement()).ordinal()
                    : Lookup.source(state, change.replacement())
                            .revision(change.revision())
                            .ordinal();
        }
        return new Entry(
                change,
                IntArrayList.toList(
                        change.memories().stream().limit(MOST_MEMORIES_SHOWN).mapToInt(id -> Lookup.memory(state, id)
                                .ordinal())),
                replacement);
    }
}
