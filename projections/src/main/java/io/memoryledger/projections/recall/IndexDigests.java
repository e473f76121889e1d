package io.memoryledger.projections.recall;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;

/** Sums up what an index holds of each memory, apart from its vector, so that two indexes can be compared. */
public final class IndexDigests {
    private static final List<String> NUMBERS = List.of(
            Documents.ORDINAL,
            Documents.SEQUENCE,
            Documents.SESSION,
            Documents.DATE,
            Documents.TEXT_HASH,
            Documents.SPACES);

    private IndexDigests() {}

    /** Whether an index in this format was ever saved in this folder. */
    public static boolean isCommitted(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return false;
        }
        try (Directory directory = FSDirectory.open(folder)) {
            return DirectoryReader.indexExists(directory) && !IndexFolder.isInAnotherFormat(directory);
        }
    }

    static Map<String, Long> of(IndexReader index) throws IOException {
        Map<String, Long> digests = new HashMap<>();
        for (LeafReaderContext segment : index.leaves()) {
            LeafReader reader = segment.reader();
            long[] sums = new long[reader.maxDoc()];
            for (String field : List.of(Documents.ID, Documents.WORDS, Documents.LABEL)) {
                addTerms(reader, field, sums);
            }
            for (String field : NUMBERS) {
                NumericDocValues values = DocValues.getNumeric(reader, field);
                while (values.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
                    sums[values.docID()] += Hashes.number(field + values.longValue());
                }
            }

            BinaryDocValues ids = DocValues.getBinary(reader, Documents.ID);
            Bits live = reader.getLiveDocs();
            for (int doc = 0; doc < sums.length; doc++) {
                if (live == null || live.get(doc)) {
                    String id = ids.advanceExact(doc) ? ids.binaryValue().utf8ToString() : "a document with no id";
                    digests.merge(id, sums[doc], Long::sum);
                }
            }
        }
        return digests;
    }

    private static void addTerms(LeafReader reader, String field, long[] sums) throws IOException {
        TermsEnum terms = Terms.getTerms(reader, field).iterator();
        for (BytesRef term = terms.next(); term != null; term = terms.next()) {
            String text = term.utf8ToString();
            if (!field.equals(Documents.LABEL) || !Documents.isVectorLabel(text)) {
                long hash = Hashes.number(field + " " + text);
                PostingsEnum docs = terms.postings(null, PostingsEnum.FREQS);
                while (docs.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
                    sums[docs.docID()] += hash * docs.freq();
                }
            }
        }
    }
}
