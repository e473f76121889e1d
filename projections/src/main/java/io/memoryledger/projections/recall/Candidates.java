package io.memoryledger.projections.recall;

import io.memoryledger.projections.recall.TopCandidates.Entry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.util.BitUtil;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Gathers what words and vectors propose, one candidate for each distinct text. */
final class Candidates {
    /** How many each of words and vectors put forward, unless the limit is higher. */
    static final int POOL = 200;

    /** Sign bits give only a rough order, so this many times the pool get their exact cosine. */
    private static final int OVERSAMPLING = 2;

    private final Map<Long, Candidate> byText = new HashMap<>();

    private Candidates() {}

    static List<Candidate> gather(IndexSearch search, String text) throws IOException {
        int pool = Math.max(POOL, search.query().limit());
        Embedding given = search.query().meaning();
        Embedding meaning = given == null || given.isEmpty() ? null : given;
        Candidates all = new Candidates();
        WordSearch words = new WordSearch(search, text);
        words.best(pool).forEach(entry -> all.of(entry).words = entry.score());
        words.exact().forEach(entry -> all.of(entry).exact = entry.score());
        if (meaning != null) {
            nearBySigns(search, meaning, OVERSAMPLING * pool).forEach(all::of);
        }
        List<Candidate> candidates = new ArrayList<>(all.byText.values());
        candidates.sort(Comparator.comparingInt(candidate -> candidate.entry.doc()));
        int next = 0;
        for (LeafReaderContext leaf : search.searcher().getIndexReader().leaves()) {
            int first = next;
            while (next < candidates.size()
                    && candidates.get(next).entry.doc()
                            < leaf.docBase + leaf.reader().maxDoc()) {
                next++;
            }
            if (next > first) {
                describe(leaf, candidates.subList(first, next), meaning);
            }
        }
        return candidates;
    }

    private Candidate of(Entry entry) {
        Candidate candidate = byText.computeIfAbsent(entry.textHash(), unused -> new Candidate(entry));
        candidate.entry = candidate.entry.orBetterCopy(entry);
        return candidate;
    }

    /**
     * A scan of the subject's own vectors, at a few machine words each. A graph index over the tenant would cost far
     * more to build, and would get slower and less exact the more of it belongs to others or is withheld.
     */
    private static List<Entry> nearBySigns(IndexSearch search, Embedding meaning, int places) throws IOException {
        TopCandidates nearest = new TopCandidates(search.query(), places, 0);
        byte[] wanted = meaning.signs();
        var comparable = IndexSearch.anyOf(search.forEachOwner(owner -> Documents.byVectorLike(owner, meaning)));
        search.scan(comparable, ScoreMode.COMPLETE_NO_SCORES, leaf -> {
            TopCandidates.Segment segment = nearest.segment(leaf);
            BinaryDocValues signs = DocValues.getBinary(leaf.reader(), Documents.SIGNS);
            return (doc, scorer) -> {
                signs.advanceExact(doc);
                segment.offer(doc, agreement(wanted, signs.binaryValue()));
            };
        });
        return nearest.best();
    }

    private static float agreement(byte[] wanted, BytesRef found) {
        int agreeing = 0;
        for (int i = 0; i < wanted.length; i += Long.BYTES) {
            long a = (long) BitUtil.VH_LE_LONG.get(wanted, i);
            long b = (long) BitUtil.VH_LE_LONG.get(found.bytes, found.offset + i);
            agreeing += Long.bitCount(~(a ^ b));
        }
        return (float) agreeing;
    }

    private static void describe(LeafReaderContext leaf, List<Candidate> candidates, @Nullable Embedding meaning)
            throws IOException {
        NumericDocValues sessions = DocValues.getNumeric(leaf.reader(), Documents.SESSION);
        NumericDocValues messages = DocValues.getNumeric(leaf.reader(), Documents.MESSAGE);
NumericDocValues spaces = DocValues.getNumeric(leaf.reader(), Documents.MODEL);
        BinaryDocValues vectors = DocValues.getBinary(leaf.reader(), Documents.VECTOR);
        long space = meaning == null ? 0 : Documents.space(meaning);
        for (Candidate candidate : candidates) {
            int doc = candidate.entry.doc() - leaf.docBase;
            sessions.advanceExact(doc);
            candidate.session = sessions.longValue();
candidate.message = messages.advanceExact(doc) ? messages.longValue() : candidate.entry.ordinal();
            if (meaning != null && spaces.advanceExact(doc) && spaces.longValue() == space) {
                vectors.advanceExact(doc);
                candidate.cosine = meaning.cosine(BytesRef.deepCopyOf(vectors.binaryValue()).bytes);
            }
        }
    }
}
