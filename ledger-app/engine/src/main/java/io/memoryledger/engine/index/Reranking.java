package io.memoryledger.engine.index;

import io.memoryledger.api.Json;
import io.memoryledger.core.content.Content;
import io.memoryledger.engine.store.StoredTenant;
import io.memoryledger.projections.recall.RankedMemory;
import io.memoryledger.projections.recall.Reranker;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Has a reranker read a search's best results, and orders them by both opinions. */
final class Reranking {
    /** How many results it reads. Each costs one run of the model. */
    static final int POOL = 20;

    /** Reciprocal rank fusion: the larger this is, the less a first place counts over a second. */
    private static final double RANK_OFFSET = 10;

    // The reranker's say about a text, where the index has 1.
    private static final double LEAST_SAY = 0.25;
    private static final double SAY_WHEN_SURE = 2;

    private Reranking() {}

    static List<RankedMemory> of(Reranker reranker, StoredTenant tenant, String query, List<RankedMemory> results) {
        Map<String, RankedMemory> byId = new LinkedHashMap<>();
        results.forEach(result -> byId.put(result.id(), result));
        Map<String, Long> sequences = new LinkedHashMap<>();
        tenant.read(view -> {
            byId.keySet().stream()
                    .limit(POOL)
                    .forEach(id -> view.state().memory(id).ifPresent(memory -> sequences.put(id, memory.sequence())));
            return sequences;
        });
        Map<Long, String> contents = tenant.contents().readAll(List.copyOf(sequences.values()));
        List<String> pool = sequences.keySet().stream()
                .filter(id -> contents.containsKey(sequences.get(id)))
                .toList();
        List<Float> scores = reranker.scores(
                query,
                pool.stream()
                        .map(id -> Json.STRICT
                                .readValue(contents.get(sequences.get(id)), Content.OfMemory.class)
                                .text())
                        .toList());
        Stream<String> reordered = IntStream.range(0, pool.size())
                .boxed()
                .sorted(Comparator.comparingDouble(place -> {
                    long better = scores.stream()
                            .filter(score -> score > scores.get(place))
                            .count();
                    return -(1 / (RANK_OFFSET + place) + say(scores.get(place)) / (RANK_OFFSET + better));
                }))
                .map(pool::get);
        return RankedMemory.inTheirPlaces(
                Stream.concat(reordered.map(byId::get), results.stream().skip(POOL))
                        .toList(),
                RankedMemory::latestPlace);
    }

    /** Among texts that it does not take for answers, a reranker's order is worse than the index's. */
    private static double say(float logit) {
        return LEAST_SAY + SAY_WHEN_SURE / (1 + Math.exp(-logit));
    }
}
