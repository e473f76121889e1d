package io.memoryledger.projections.recall;

import static java.util.Comparator.comparingDouble;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Keeps places among the first ten for what many similar memories would crowd out. The places are the same for any limit
 * from ten up, so that a longer list starts as a shorter one does.
 */
final class KeptPlaces {
    private static final int FIRST = 10;
    private static final int HALFWAY = 4;

    /** The share of the places that go by rank alone. */
    private static final double BY_RANK = 0.6;

    private static final double REWORDING_COSINE = 0.68;
    private static final double REWORDING_OVERLAP = 0.6;

    /** One rewording may be a correction. A memory says nothing new only once this many say the same. */
    private static final int ENOUGH = 3;

    private static final double ANSWERING_COSINE = 0.3;

    private final List<Candidate> ranked;
    private final IndexQuery query;
    private final int last;

    private KeptPlaces(List<Candidate> ranked, IndexQuery query) {
        this.ranked = ranked;
        this.query = query;
        last = Math.min(query.shown(), FIRST) - 1;
    }

    /** A caller who asks for one result gets the best. */
    static void assign(List<Candidate> ranked, IndexQuery query) {
        if (query.shown() > 1) {
            KeptPlaces places = new KeptPlaces(ranked, query);
            places.forTrusted();
            places.forClosingQuestion();
            places.forVariety();
        }
    }

    private void forTrusted() {
        List<Candidate> vouched = mostRelevant(candidate -> candidate.entry.trusted());
        for (int i = 0; i < vouched.size(); i++) {
            if (i == 0 || last == FIRST - 1) {
                vouched.get(i).keepWithin(i == 0 ? Math.min(HALFWAY, last) : last);
            }
        }
        if (query.trustedOrigin() != null && (vouched.isEmpty() || last >= HALFWAY)) {
            mostRelevant(candidate -> query.trusts(candidate.entry)).stream()
                    .findFirst()
                    .ifPresent(best -> best.keepWithin(Math.min(HALFWAY, last)));
        }
    }

    private List<Candidate> mostRelevant(Predicate<Candidate> among) {
        return ranked.stream()
                .filter(among)
                .sorted(comparingDouble(candidate -> -candidate.relevance))
                .limit(2)
                .toList();
    }

    private void forClosingQuestion() {
        ranked.stream()
                .filter(candidate -> last >= HALFWAY && candidate.closingCosine >= ANSWERING_COSINE)
                .max(comparingDouble(candidate -> candidate.closingCosine))
                .ifPresent(answer -> answer.keepWithin(HALFWAY));
    }

    /** The last of the first ten places go to memories that say something else, if rewordings would take them. */
    private void forVariety() {
        List<Candidate> order = RankedMemory.inTheirPlaces(ranked, candidate -> candidate.latestPlace);
        int byRank = (int) Math.ceil(BY_RANK * (last + 1));
        List<Candidate> shown = new ArrayList<>();
        boolean repeats = false;
        long free = last
                + 1
                - byRank
                - order.stream()
                        .skip(byRank)
                        .filter(candidate -> candidate.latestPlace <= last)
                        .count();
        for (int i = 0; i < order.size() && free > 0; i++) {
            Candidate next = order.get(i);
            if (i < byRank || next.latestPlace <= last) {
                shown.add(next);
            } else if (shown.stream()
                            .filter(other -> isRewording(next, other))
                            .limit(ENOUGH)
                            .count()
                    == ENOUGH) {
                repeats = true;
            } else {
                next.keepWithin(repeats ? last : RankedMemory.ANY_PLACE);
                shown.add(next);
                free--;
            }
        }
    }

    private boolean isRewording(Candidate one, Candidate other) {
        Embedding meaning = query.meaning();
        return (meaning != null && one.hasVector() && other.hasVector())
                ? meaning.onTheCommonScale(one.cosineTo(other)) >= REWORDING_COSINE
                : one.sketch.overlap(other.sketch) >= REWORDING_OVERLAP;
    }
}
