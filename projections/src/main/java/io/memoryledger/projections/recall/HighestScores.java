package io.memoryledger.projections.recall;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.util.LongHeap;

/**
 * The documents with the highest scores, whatever their status. Mostly the best candidates are among them, and then the
 * state is asked about no others.
 */
final class HighestScores {
    private final int places;
    private final LongHeap heap;
    private float highestLeftOut = Float.NEGATIVE_INFINITY;

    HighestScores(int places) {
        this.places = places;
        heap = new LongHeap(places);
    }

    /** Takes a document's number in the whole index, and a score that is not negative. */
    void offer(int doc, float score) {
        if (score <= highestLeftOut) {
            return;
        }
        long entry = (long) Float.floatToIntBits(score) << Integer.SIZE | doc;
        if (heap.size() == places) {
            highestLeftOut = scoreOf(Math.min(entry, heap.top()));
        }
        heap.insertWithOverflow(entry);
    }

    /** Whether it has every document that scores this much. */
    boolean hasAllFrom(float score) {
        return score > highestLeftOut;
    }

    void offerTo(TopCandidates top, List<LeafReaderContext> leaves) throws IOException {
        long[] byDoc = new long[heap.size()];
        Arrays.setAll(byDoc, i -> Long.rotateLeft(heap.get(i + 1), Integer.SIZE));
        Arrays.sort(byDoc);
        int next = 0;
        for (LeafReaderContext leaf : leaves) {
            TopCandidates.Segment segment = null;
            for (; next < byDoc.length; next++) {
                long entry = Long.rotateLeft(byDoc[next], Integer.SIZE);
                int doc = (int) entry - leaf.docBase;
                if (doc >= leaf.reader().maxDoc()) {
                    break;
                }
                segment = segment == null ? top.segment(leaf) : segment;
                segment.offer(doc, scoreOf(entry));
            }
        }
    }

    private static float scoreOf(long entry) {
        return Float.intBitsToFloat((int) (entry >>> Integer.SIZE));
    }
}
