package io.memoryledger.projections.recall;

import io.memoryledger.projections.recall.TopCandidates.Entry;

/** What one search has learnt so far about one distinct text. */
final class Candidate {
    /** The copy that would be shown. */
    Entry entry;

    long session;

/** Shared by the memories that were captured from one message. Any other has one of its own. */
long message;

    /** Its BM25 score, or 0. */
    float words;

    /** The weight of the query's words that it holds, if it is one of the few that hold most of them; or 0. */
    float exact;

    /** NaN when it or the query has no vector. */
    float cosine = Float.NaN;

    /** Words and meaning together, from 0 to 1. */
    double relevance;

    double score;

    Candidate(Entry entry) {
        this.entry = entry;
    }

    boolean hasVector() {
        return !Float.isNaN(cosine);
    }

    boolean sharesWords() {
        return words > 0 || exact > 0;
    }
}
