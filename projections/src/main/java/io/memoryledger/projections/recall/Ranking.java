package io.memoryledger.projections.recall;

import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;

import io.memoryledger.projections.recall.TopCandidates.Entry;
import java.util.Comparator;
import java.util.List;

/** Orders candidates by relevance, by the other matches of their session, and by recency. */
final class Ranking {
    /** Keeps small differences between a few close cosines from being stretched over the whole scale. */
    private static final double LEAST_COSINE_SPREAD = 0.25;

    /** The share of the best other match in its session that a memory gains. */
    private static final double NEIGHBOUR_SHARE = 0.5;

    /** The bonus for recency, at first a doubling, has halved once newer matches add up to this much relevance. */
    private static final double HALF_LIFE = 10;

    private static final Comparator<Candidate> NEWEST_FIRST =
            comparingInt((Candidate candidate) -> candidate.entry.ordinal()).reversed();

    private Ranking() {}

    static List<Entry> of(List<Candidate> candidates, int limit) {
        List<Candidate> related = related(candidates, Math.max(Candidates.POOL, limit));
        addNeighbours(related);
        addRecency(related);
        return related.stream()
                .sorted(comparingDouble((Candidate candidate) -> candidate.exact)
                        .thenComparingDouble(candidate -> candidate.score)
                        .reversed())
                .limit(limit)
                .map(candidate -> candidate.entry)
                .toList();
    }

    /** Those worth ranking, newest first, each with its relevance: words and meaning, as shares of the best of each. */
    private static List<Candidate> related(List<Candidate> candidates, int pool) {
        double bestWords = candidates.stream()
                .mapToDouble(candidate -> candidate.words)
                .max()
                .orElse(0);
        double[] cosines = candidates.stream()
                .filter(Candidate::hasVector)
                .mapToDouble(candidate -> candidate.cosine)
                .sorted()
                .toArray();
        double[] known = cosines.length == 0 ? new double[] {0} : cosines;
        double bestCosine = known[known.length - 1];
        // Models differ in the cosine that they give unrelated texts, so the scale starts at the lowest one seen.
        double spread = Math.max(LEAST_COSINE_SPREAD, bestCosine - Math.max(0, known[0]));
        double floor = Math.max(Embedding.RELATED_COSINE, known[Math.max(0, known.length - pool)]);
        List<Candidate> related = candidates.stream()
                .filter(candidate -> candidate.sharesWords() || candidate.cosine >= floor)
                .sorted(NEWEST_FIRST)
                .toList();
        for (Candidate candidate : related) {
            double words = bestWords == 0 ? 0 : candidate.words / bestWords;
            // One that still waits for its vector is not marked down for that.
            double meaning = candidate.hasVector() ? Math.max(0, 1 - (bestCosine - candidate.cosine) / spread) : words;
            candidate.relevance = (words + meaning) / 2;
            candidate.score = candidate.relevance;
        }
        return related;
    }

    /** What answers a question was often written next to what resembles it. */
    private static void addNeighbours(List<Candidate> related) {
        for (List<Candidate> session : related.stream()
                .sorted(comparingDouble(candidate -> -candidate.relevance))
                .collect(groupingBy(candidate -> candidate.session))
                .values()) {
            for (int i = 0; session.size() > 1 && i < session.size(); i++) {
                session.get(i).score += NEIGHBOUR_SHARE * session.get(i == 0 ? 1 : 0).relevance;
            }
        }
    }

    /**
     * A memory ages by what has since been written on the same matter, not by the clock: the last word on a topic
     * stays fresh however long ago it was, and imports and batches behave like anything else.
     */
    private static void addRecency(List<Candidate> newestFirst) {
        double newer = 0;
        for (Candidate candidate : newestFirst) {
            candidate.score *= 1 + 1 / (1 + newer / HALF_LIFE);
            newer += candidate.relevance;
        }
    }
}
