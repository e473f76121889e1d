package io.memoryledger.projections.incident;

import io.memoryledger.api.model.Evidence;
import io.memoryledger.api.model.Finding;
import io.memoryledger.api.query.GetFrontier;
import io.memoryledger.api.query.GetFrontier.FrontierPage;
import io.memoryledger.api.query.GetFrontier.Suspect;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.incident.TriageScope;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.view.LedgerView;
import io.memoryledger.core.view.Lookup;
import io.memoryledger.projections.Answer;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.reading.Descriptions;
import io.memoryledger.projections.reading.ItemTexts;
import io.memoryledger.projections.reading.Page;
import io.memoryledger.projections.reading.TextSimilarity;
import io.memoryledger.projections.triage.Triage;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMaps;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The suspects to read, by their finding, and then those that share the most wording with the poison first. */
public final class Frontier {
    /** The walk lists roots first. A larger pool would come to resemble everything. */
    private static final int MOST_POISON_TEXTS = 50;

    private record Ordinals(IntList poison, Int2IntMap causes, List<Integer> origins, TriageScope scope) {}

    private Frontier() {}

    public static Answer<FrontierPage> of(TenantData tenant, GetFrontier query) {
        Ordinals ordinals = tenant.read(view -> ordinals(view, Lookup.incident(view.state(), query.id())));
        Int2ObjectMap<List<Evidence>> evidence =
                ordinals.causes().isEmpty() ? Int2ObjectMaps.emptyMap() : new Triage(tenant).evidence(ordinals.scope());
        List<Integer> unjudged = query.cursor() == null
                ? Page.slice(ordinals.origins(), query.limit(), null).entries()
                : List.of();
        TextSimilarity poison = new TextSimilarity();
        ItemTexts.forEach(
                tenant, ordinals.poison().intStream(), (content, ordinal) -> poison.add(ItemTexts.searchable(content)));
        Int2DoubleMap likeness = new Int2DoubleOpenHashMap();
        Int2IntMap lengths = new Int2IntOpenHashMap();
        ItemTexts.forEach(tenant, joined(ordinals.causes().keySet(), unjudged), (content, ordinal) -> {
            String text = ItemTexts.searchable(content);
            likeness.put(ordinal, poison.of(text));
            lengths.put(ordinal, text.length());
        });
        List<Integer> ranked = ordinals.causes()
                .keySet()
                .intStream()
                .boxed()
                .sorted(Comparator.<Integer, Finding>comparing(each -> Finding.of(evidence.get(each.intValue())))
                        .thenComparingDouble(each -> -likeness.get(each.intValue()))
                        .thenComparing(Comparator.naturalOrder()))
                .toList();
        Page<Integer> page = Page.slice(ranked, query.limit(), query.cursor(), each -> lengths.get(each.intValue()));
        List<Integer> origins = Page.slice(unjudged, query.limit(), null, each -> lengths.get(each.intValue()))
                .entries();
        ChangesToJudge changes = new ChangesToJudge(tenant, query);
        ItemTexts texts = ItemTexts.of(tenant, IntStream.concat(joined(page.entries(), origins), changes.ordinals()));
        FrontierPage reply = tenant.read(view -> {
            IntFunction<Suspect> suspect = ordinal -> suspect(
                    view.state().item(ordinal),
                    likeness.get(ordinal),
                    ordinals.causes().containsKey(ordinal) ? evidence.get(ordinal) : null,
                    ordinals.causes().get(ordinal),
                    texts);
            return new FrontierPage(
                    page.map(suspect::apply).entries(),
                    ranked.size(),
                    origins.stream().map(suspect::apply).toList(),
                    changes.with(view.state(), texts),
                    page.next());
        });
        return texts.shownIn(tenant, reply);
    }

    private static IntStream joined(Collection<Integer> some, Collection<Integer> more) {
        return Stream.concat(some.stream(), more.stream()).mapToInt(Integer::intValue);
    }

    private static Ordinals ordinals(LedgerView view, IncidentState incident) {
        HoldExplanations explanations = new HoldExplanations(view, incident);
        Int2IntMap causes = new Int2IntOpenHashMap();
        explanations
                .descendants
                .frontier()
                .forEach((int ordinal) ->
                        causes.put(ordinal, explanations.descendants.exposed().get(ordinal)));
        return new Ordinals(
                IntArrayList.toList(
                        explanations.descendants.derived().keySet().intStream().limit(MOST_POISON_TEXTS)),
                causes,
                explanations.unjudgedRevisions().stream().map(Item::ordinal).toList(),
                TriageScope.of(view.state(), incident));
    }

    /** Tags and claims are shown too, since the poison can be in them. */
    private static Suspect suspect(
            Item item, double likeness, @Nullable List<Evidence> evidence, int cause, ItemTexts texts) {
        Content.OfMemory memory =
                texts.content(item.ordinal()).orElse(null) instanceof Content.OfMemory its ? its : null;
        return new Suspect(
                Descriptions.type(item),
                item.id(),
                Descriptions.revision(item),
                likeness,
                evidence == null ? null : Finding.of(evidence),
                evidence == null ? List.of() : evidence,
                Descriptions.subject(item),
                cause == 0 ? null : item.state().item(cause).id(),
                texts.text(item.ordinal()),
                memory == null || memory.tags().isEmpty() ? null : memory.tags(),
                memory == null ? null : memory.claimedOrigin(),
                texts.fields(item.ordinal()));
    }
}
