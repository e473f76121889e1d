package io.memoryledger.projections.recall;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.SegmentCommitInfo;
import org.apache.lucene.index.SegmentReader;
import org.apache.lucene.util.Bits;

/**
 * What deleted documents have left in one segment, until it is merged.
 *
 * @param bytes the size of the whole segment
 * @param deleted the ordinals of those documents
 */
record DeletedDocuments(String segment, long bytes, IntList deleted) {
    static List<DeletedDocuments> in(IndexReader index) throws IOException {
        List<DeletedDocuments> found = new ArrayList<>();
        for (LeafReaderContext leaf : index.leaves()) {
            Bits live = leaf.reader().getLiveDocs();
            if (live != null) {
                NumericDocValues ordinals = DocValues.getNumeric(leaf.reader(), Documents.ORDINAL);
                IntList deleted = new IntArrayList();
                for (int doc = 0; doc < live.length(); doc++) {
                    if (!live.get(doc) && ordinals.advanceExact(doc)) {
                        deleted.add((int) ordinals.longValue());
                    }
                }
                SegmentCommitInfo segment = ((SegmentReader) leaf.reader()).getSegmentInfo();
                found.add(new DeletedDocuments(segment.info.name, segment.sizeInBytes(), deleted));
            }
        }
        return found;
    }
}
