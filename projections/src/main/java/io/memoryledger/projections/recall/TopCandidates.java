package io.memoryledger.projections.recall;

import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;

/**
 * The best distinct texts among the documents offered to it. Status and equal texts are dealt with here, inside the
 * search, so that neither withheld memories nor copies can use up the places.
 */
final class TopCandidates {
    /**
     * One document, and its score by whichever measure the list is for.
     *
     * @param twinKey equal for the same text in the same spaces: only what is removed as one may be shown as one
     */
    record Entry(int doc, int ordinal, long textHash, long twinKey, boolean trusted, float score) {
        /** Of equal texts the more trusted is shown, and then the newer. */
        Entry orBetterCopy(Entry other) {
            boolean better = trusted == other.trusted ? ordinal >= other.ordinal : trusted;
            return better ? this : other;
        }

        /** Orders by score, which is never negative, and then by age. */
        long rank() {
            return (long) Float.floatToIntBits(score) << Integer.SIZE | ordinal;
        }
    }

    /** Takes the documents of one segment, in order. */
    interface Segment {
        void offer(int doc, float score) throws IOException;
    }

    private final IndexQuery query;
    private final int places;
    private final Long2ObjectMap<Entry> byText = new Long2ObjectOpenHashMap<>();
    private float threshold;
    private int thresholdOrdinal = -1;

    TopCandidates(IndexQuery query, int places, float threshold) {
        this.query = query;
        this.places = places;
        this.threshold = threshold;
    }

    /** A document that scores less has no chance. */
    float threshold() {
        return threshold;
    }

    int size() {
        return byText.size();
    }

    Segment segment(LeafReaderContext leaf) throws IOException {
        NumericDocValues ordinals = DocValues.getNumeric(leaf.reader(), Documents.ORDINAL);
        NumericDocValues hashes = DocValues.getNumeric(leaf.reader(), Documents.TEXT_HASH);
        NumericDocValues spaces = DocValues.getNumeric(leaf.reader(), Documents.SPACES);
        return (doc, score) -> {
            if (score >= threshold && ordinals.advanceExact(doc) && hashes.advanceExact(doc)) {
                long twinKey = hashes.longValue() + (spaces.advanceExact(doc) ? 31 * spaces.longValue() : 0);
                offer(leaf.docBase + doc, (int) ordinals.longValue(), hashes.longValue(), twinKey, score);
            }
        };
    }

    private void offer(int doc, int ordinal, long textHash, long twinKey, float score) {
        boolean losesTheTie = score == threshold && ordinal < thresholdOrdinal && !byText.containsKey(twinKey);
        if (losesTheTie || !query.eligible().test(ordinal)) {
            return;
        }
        Entry entry = new Entry(doc, ordinal, textHash, twinKey, query.trusted().test(ordinal), score);
        byText.merge(twinKey, entry, Entry::orBetterCopy);
        if (byText.size() >= 2 * places) {
            trim();
        }
    }

    private void trim() {
        long[] ranks = byText.values().stream().mapToLong(Entry::rank).toArray();
        Arrays.sort(ranks);
        long last = ranks[ranks.length - places];
        byText.values().removeIf(entry -> entry.rank() < last);
        threshold = Float.intBitsToFloat((int) (last >>> Integer.SIZE));
        thresholdOrdinal = (int) last;
    }

    /** In no particular order. */
    List<Entry> best() {
        if (byText.size() > places) {
            trim();
        }
        return List.copyOf(byText.values());
    }
}
