package io.memoryledger.engine.index;

import io.memoryledger.api.Json;
import io.memoryledger.core.content.Content;
import io.memoryledger.engine.store.StoredTenant;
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
    static final int POOL = 30;

    /** Reciprocal rank fusion: the larger this is, the less a first place counts over a second. */
    private static final double RANK_OFFSET = 10;

    private Reranking() {}

    /** The index's order also knows age, neighbours and exact matches, so it keeps a third of the say. */
    static List<String> of(Reranker reranker, StoredTenant tenant, String query, List<String> ids) {
        Map<String, Long> sequences = new LinkedHashMap<>();
        tenant.read(view -> {
            ids.stream()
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
                    return -(1 / (RANK_OFFSET + place) + 2 / (RANK_OFFSET + better));
                }))
                .map(pool::get);
        return Stream.concat(reordered, ids.stream().skip(POOL)).toList();
    }
}
