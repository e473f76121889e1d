package io.memoryledger.engine.index;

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

    private record Read(RankedMemory result, String text) {}

    static List<RankedMemory> of(Reranker reranker, StoredTenant tenant, String query, List<RankedMemory> results) {
        List<Read> pool = read(tenant, results.subList(0, Math.min(POOL, results.size())));
        double[] fused =
                fuse(reranker.scores(query, pool.stream().map(Read::text).toList()));
        Stream<RankedMemory> reordered = IntStream.range(0, pool.size())
                .boxed()
                .sorted(Comparator.comparingDouble(place -> -fused[place]))
                .map(place -> pool.get(place).result());
        return RankedMemory.inTheirPlaces(
                Stream.concat(reordered, results.stream().skip(POOL)).toList(), RankedMemory::latestPlace);
    }

    /** Leaves out any that has been erased meanwhile. Texts are fetched outside the read lock. */
    private static List<Read> read(StoredTenant tenant, List<RankedMemory> results) {
        Map<RankedMemory, Long> sequences = tenant.read(view -> {
            Map<RankedMemory, Long> known = new LinkedHashMap<>();
            results.forEach(result ->
                    view.state().memory(result.id()).ifPresent(memory -> known.put(result, memory.sequence())));
            return known;
        });
        Map<Long, Content.OfMemory> contents = tenant.contents().findAll(sequences.values(), Content.OfMemory.class);
        return sequences.entrySet().stream()
                .flatMap(each -> Stream.ofNullable(contents.get(each.getValue()))
                        .map(content -> new Read(each.getKey(), content.text())))
                .toList();
    }

    /** Takes the reranker's scores in the index's order. Equal scores share a rank. */
    private static double[] fuse(List<Float> scores) {
        List<Float> bestFirst =
                scores.stream().sorted(Comparator.reverseOrder()).toList();
        return IntStream.range(0, scores.size())
                .mapToDouble(place -> 1 / (RANK_OFFSET + place)
                        + say(scores.get(place)) / (RANK_OFFSET + bestFirst.indexOf(scores.get(place))))
                .toArray();
    }

    /** Among texts that it does not take for answers, a reranker's order is worse than the index's. */
    private static double say(float logit) {
        return LEAST_SAY + SAY_WHEN_SURE / (1 + Math.exp(-logit));
    }
}
