package io.memoryledger.projections.recall;

import io.memoryledger.projections.recall.TopCandidates.Entry;
import java.util.Comparator;
import java.util.List;
import org.apache.lucene.util.VectorUtil;

/** What one search has learnt so far about one distinct text. */
final class Candidate {
    static final Comparator<Candidate> NEWEST_FIRST = (one, other) -> one.date == other.date
            ? Integer.compare(other.entry.ordinal(), one.entry.ordinal())
            : Long.compare(other.date, one.date);

    private static final WordSketch NO_WORDS = new WordSketch(List.of());
    private static final byte[] NO_VECTOR = {};

    /** The copy that would be shown. */
    Entry entry;

    long session;

    /** Shared by the memories that were captured from one message. Any other has one of its own. */
    long message;

    /** Its {@code MemoryDate}, in nanoseconds. */
    long date;

    /** Whether that lies in a period that the query names. */
    boolean inPeriod;

    WordSketch sketch = NO_WORDS;

    /** Of its whole text. */
    byte[] vector = NO_VECTOR;

    double vectorLength;

    /** Its BM25 score, or 0. */
    float words;

    /** The weight of the query's words that it holds, if it is one of the few that hold most of them; or 0. */
    float exact;

    /** NaN when it or the query has no vector. */
    float cosine = Float.NaN;

    /** To the question that a long query ends with, or 0. */
    float closingCosine;

    /** Words and meaning together, from 0 to 1. */
    double relevance;

    double score;

    int latestPlace = RankedMemory.ANY_PLACE;

    Candidate(Entry entry) {
        this.entry = entry;
    }

    boolean hasVector() {
        return !Float.isNaN(cosine);
    }

    boolean sharesWords() {
        return words > 0 || exact > 0;
    }

    /** Before calibration. Both must have a vector. */
    double cosineTo(Candidate other) {
        return VectorUtil.dotProduct(vector, other.vector) / (vectorLength * other.vectorLength);
    }

    void keepWithin(int place) {
        latestPlace = Math.min(latestPlace, place);
    }
}
