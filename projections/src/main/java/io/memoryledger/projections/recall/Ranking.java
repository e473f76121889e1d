package io.memoryledger.projections.recall;

import static java.util.Objects.requireNonNull;

import io.memoryledger.projections.language.Question;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Orders candidates by relevance, by the other matches of their session, and by what has been written since. */
final class Ranking {
    /** How many of the best are compared with each other. */
    static final int SHORTLIST = 50;

    /** Keeps small differences between a few close cosines from being stretched over the whole scale. */
    private static final double LEAST_COSINE_SPREAD = 0.25;

    /** The share of the best other match in its session that a memory gains. */
    private static final double NEIGHBOUR_SHARE = 0.58;

    /** What a message's other passages keep of their score, so that one message does not fill the results. */
    private static final double FURTHER_PASSAGE_SHARE = 0.5;

    /** A query of up to this many telling words names what it wants, and age does not count. */
    static final double SHORT_QUERY = 6;

    /** One of this many is a turn in some ongoing work, which needs the latest state of that work. */
    private static final double LONG_QUERY = 10;

    // What such a turn's results lose. See "Measured quality" in the docs for how they were fitted.
    private static final double PER_NEWER_MATCHES = 0.22;
    private static final double NEWER_MATCHES_UNIT = 3;
    private static final double FOR_A_LATER_IN_SESSION = 0.16;
    private static final double PER_LIKENESS_TO_A_NEWER = 0.38;

    private static final Comparator<Candidate> BEST_FIRST = (one, other) ->
            one.exact == other.exact ? Double.compare(other.score, one.score) : Float.compare(other.exact, one.exact);

    private Ranking() {}

    /** The related ones, best first, and newest first among equals. */
    static List<Candidate> of(List<Candidate> candidates, IndexQuery query, Question question) {
        double ongoing = Math.max(0, Math.min(1, (question.length() - SHORT_QUERY) / (LONG_QUERY - SHORT_QUERY)));
        // To a model, one id is much like any other.
        List<Candidate> related = related(
                question.isOnlyIds()
                        ? candidates.stream().filter(Candidate::sharesWords).toList()
                        : candidates,
                query);
        // A message counts once, by its best passage. Otherwise its own sentences would support and age each other.
        Map<Long, Candidate> bestPassages = new LinkedHashMap<>();
        related.forEach(passage -> bestPassages.merge(
                passage.message, passage, (one, other) -> other.relevance > one.relevance ? other : one));
        List<Candidate> messages = new ArrayList<>(bestPassages.values());
        addNeighbours(messages);
        Map<Candidate, Double> discounts = new HashMap<>();
        for (Candidate passage : related) {
            Candidate best = requireNonNull(bestPassages.get(passage.message));
            if (!passage.equals(best)) {
                discounts.put(
                        passage,
                        best.score
                                * (1
                                        - FURTHER_PASSAGE_SHARE
                                                * passage.relevance
                                                / Math.max(best.relevance, Double.MIN_NORMAL)));
            }
        }
        messages.forEach(message -> message.score *= message.inPeriod ? 2 - ongoing : 1);
        if (ongoing > 0) {
            addRecency(messages, ongoing, query.meaning());
        }
        discounts.forEach((passage, discount) ->
                passage.score = requireNonNull(bestPassages.get(passage.message)).score - discount);
        return related.stream().sorted(BEST_FIRST).toList();
    }

    /** Those worth ranking, newest first, each with its relevance: words and meaning, as shares of the best of each. */
    private static List<Candidate> related(List<Candidate> candidates, IndexQuery query) {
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
        double lastInPool = known[Math.max(0, known.length - Math.max(Candidates.POOL, query.limit()))];
        List<Candidate> related = candidates.stream()
                .filter(candidate -> candidate.sharesWords()
                        || (candidate.cosine >= Embedding.RELATED_COSINE
                                && (candidate.cosine >= lastInPool
                                        || candidate.inPeriod
                                        || candidate.closingCosine > candidate.cosine
                                        || query.trusts(candidate.entry))))
                .sorted(Candidate.NEWEST_FIRST)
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
        Map<Long, double[]> bestTwo = new HashMap<>();
        for (Candidate candidate : related) {
            double[] best = bestTwo.computeIfAbsent(candidate.session, unused -> new double[2]);
            best[1] = Math.max(best[1], Math.min(best[0], candidate.relevance));
            best[0] = Math.max(best[0], candidate.relevance);
        }
        for (Candidate candidate : related) {
            double[] best = requireNonNull(bestTwo.get(candidate.session));
            candidate.score += NEIGHBOUR_SHARE * best[candidate.relevance == best[0] ? 1 : 0];
        }
    }

    /** A memory ages by what has since been written on the same matter, so the last word on a topic stays fresh. */
    private static void addRecency(List<Candidate> newestFirst, double weight, @Nullable Embedding meaning) {
        double newer = 0;
        for (Candidate candidate : newestFirst) {
            candidate.score -= weight * PER_NEWER_MATCHES * Math.log1p(newer / NEWER_MATCHES_UNIT);
            newer += candidate.relevance;
        }
        List<Candidate> bestFirst = newestFirst.stream().sorted(BEST_FIRST).toList();
        int size = Math.min(SHORTLIST, bestFirst.size());
        List<Candidate> shortlist = bestFirst.subList(0, size).stream()
                .sorted(Candidate.NEWEST_FIRST)
                .toList();
        double worst = 0;
        for (int i = 0; i < size; i++) {
            Candidate candidate = shortlist.get(i);
            boolean laterInSession = false;
            double likeness = 0;
            for (Candidate later : shortlist.subList(0, i)) {
                laterInSession |= later.session == candidate.session;
                if (meaning != null && later.hasVector() && candidate.hasVector()) {
                    likeness = Math.max(likeness, meaning.onTheCommonScale(candidate.cosineTo(later)));
                }
            }
            double loss = weight * ((laterInSession ? FOR_A_LATER_IN_SESSION : 0) + PER_LIKENESS_TO_A_NEWER * likeness);
            candidate.score -= loss;
            worst = Math.max(worst, loss);
        }
        // The rest stay behind the shortlist.
        for (Candidate candidate : bestFirst.subList(size, bestFirst.size())) {
            candidate.score -= worst;
        }
    }
}
