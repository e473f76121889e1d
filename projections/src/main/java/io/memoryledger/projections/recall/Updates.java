package io.memoryledger.projections.recall;

import io.memoryledger.projections.language.Question;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Of memories that answer a query equally, the newer is the likelier to hold, even if the older is more tersely put. */
final class Updates {
    /** Only the newest update may come from further down, so that the order changes and hardly the choice. */
    private static final int REORDERED = 10;

    private static final double LEAST_SHARE_OF_WORDS = 0.5;

    // How much further from the query's meaning an update may be, if they have only some of its words, or none.
    private static final double SLACK_WITH_SOME = 0.12;
    private static final double SLACK_WITH_NONE = 0.06;

    private static final double MOST_FOR_DETAIL = 1.4;

    // A change that is told in other words must be among the first few, have this share of the best one's cosine to
    // the query, and be about the same matter as that one.
    private static final int RUNNERS_UP = 3;
    private static final double SHARE_OF_MEANING = 0.6;
    private static final double SAME_MATTER = 0.35;

    private Updates() {}

    /**
     * Gives the first places to the newer memories that have each of the query's words that the best one has, or that
     * tell of a change to what it says.
     */
    static void lead(List<Candidate> ranked, WordSearch words, IndexQuery query, Question question) throws IOException {
        Candidate best = ranked.get(0);
        List<Candidate> newer = ranked.stream()
                .limit(Ranking.SHORTLIST)
                .filter(other -> Candidate.NEWEST_FIRST.compare(other, best) < 0 && other.message != best.message)
                .filter(other -> (other.inPeriod || !best.inPeriod)
                        && (other.entry.trusted() || !best.entry.trusted())
                        && (query.trusts(other.entry) || !query.trusts(best.entry)))
                .toList();
        Set<Candidate> updates = new TreeSet<>(Candidate.NEWEST_FIRST);
        updates.addAll(inTheSameWords(newer, best, words));
        Embedding meaning = query.meaning();
        if (meaning != null && best.hasVector() && question.length() <= Ranking.SHORT_QUERY) {
            List<Candidate> close = newer.stream()
                    .filter(other -> ranked.indexOf(other) <= RUNNERS_UP && other.hasVector())
                    .filter(other -> other.cosine >= SHARE_OF_MEANING * best.cosine)
                    .filter(other -> meaning.onTheCommonScale(other.cosineTo(best)) >= SAME_MATTER)
                    .toList();
            updates.addAll(tellingOfAChange(close, best, words, question));
        }
        int place = 0;
        for (Candidate update : updates) {
            if (place == 0 || ranked.indexOf(update) < REORDERED) {
                update.keepWithin(place++);
            }
        }
    }

    private static List<Candidate> inTheSameWords(List<Candidate> newer, Candidate best, WordSearch words)
            throws IOException {
        List<Candidate> worded = newer.stream()
                .filter(other -> other.words >= LEAST_SHARE_OF_WORDS * best.words)
                .toList();
        if (worded.isEmpty()) {
            return worded;
        }
        WordSearch.Held held = words.heldBy(best);
        double slack = best.sharesWords() ? SLACK_WITH_SOME : SLACK_WITH_NONE;
        return held.alsoHeldBy(worded.stream()
                .filter(other -> held.isAll() || isAsClose(other, best, slack))
                .toList());
    }

    /**
     * Each must have the query's names and numbers: Tom's move says nothing of where Maria lives. Of its other words,
     * it must have none, or all that the best one has: a new "wifi router" says nothing of the "wifi password".
     */
    private static List<Candidate> tellingOfAChange(
            List<Candidate> close, Candidate best, WordSearch words, Question question) throws IOException {
        List<Candidate> changes = words.holdersOf(Words.CHANGE, close);
        if (changes.isEmpty()) {
            return changes;
        }
        List<Candidate> named = new ArrayList<>(changes);
        Set<Candidate> havingSome = new HashSet<>();
        Set<Candidate> lackingSome = new HashSet<>();
        for (Map.Entry<String, String> word : Words.ofQuery(question).entrySet()) {
            List<Candidate> holders = words.holdersOf(word.getKey(), changes);
            if (question.names(word.getValue())) {
                named.retainAll(holders);
            } else if (!Question.frames(word.getValue())) {
                havingSome.addAll(holders);
                if (!words.holdersOf(word.getKey(), List.of(best)).isEmpty()) {
                    changes.stream().filter(change -> !holders.contains(change)).forEach(lackingSome::add);
                }
            }
        }
        named.removeIf(change -> havingSome.contains(change) && lackingSome.contains(change));
        return named;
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
