package io.memoryledger.projections.recall;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Of memories that answer a query equally, the newer is the likelier to hold, even if the older is more tersely put. */
final class Updates {
    /** Only the newest update may come from further down, so that the order changes and hardly the choice. */
    private static final int REORDERED = 10;

    private static final double LEAST_SHARE_OF_WORDS = 0.5;

    // How much further from the query's meaning an update may be, if they have only some of its words, or none.
    private static final double SLACK_WITH_SOME = 0.12;
    private static final double SLACK_WITH_NONE = 0.06;

    private static final double MOST_FOR_DETAIL = 1.4;

    private Updates() {}

    /** Gives the first places to the newer memories that have each of the query's words that the best one has. */
    static void lead(List<Candidate> ranked, WordSearch words, IndexQuery query) throws IOException {
        Candidate best = ranked.get(0);
        List<Candidate> newer = ranked.stream()
                .limit(Ranking.SHORTLIST)
                .filter(other -> Candidate.NEWEST_FIRST.compare(other, best) < 0 && other.message != best.message)
                .filter(other -> other.words >= LEAST_SHARE_OF_WORDS * best.words)
                .filter(other -> (other.inPeriod || !best.inPeriod)
                        && (other.entry.trusted() || !best.entry.trusted())
                        && (query.trusts(other.entry) || !query.trusts(best.entry)))
                .toList();
        List<Candidate> updates = new ArrayList<>();
        if (!newer.isEmpty()) {
            WordSearch.Held held = words.heldBy(best);
            double slack = best.sharesWords() ? SLACK_WITH_SOME : SLACK_WITH_NONE;
            updates.addAll(held.alsoHeldBy(newer.stream()
                    .filter(other -> held.isAll() || isAsClose(other, best, slack))
                    .toList()));
        }
        updates.sort(Candidate.NEWEST_FIRST);
        int place = 0;
        for (Candidate update : updates) {
            if (place == 0 || ranked.indexOf(update) < REORDERED) {
                update.keepWithin(place++);
            }
        }
    }

    private static boolean isAsClose(Candidate other, Candidate best, double slack) {
        if (!other.hasVector() || !best.hasVector()) {
            return best.sharesWords();
        }
        // Further detail draws a text's vector away from the query's.
        double detail =
                best.sharesWords() ? Math.sqrt((double) other.sketch.length() / Math.max(1, best.sketch.length())) : 1;
        return other.cosine * Math.max(1, Math.min(MOST_FOR_DETAIL, detail)) >= best.cosine - slack;
    }
}
