package io.memoryledger.projections.recall;

import io.memoryledger.projections.language.Period;
import io.memoryledger.projections.recall.TopCandidates.Entry;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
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

    /** The same for a group that the rest may have kept out of a full pool. */
    private static final int POOL_OF_A_GROUP = 20;

    /** Sign bits give only a rough order, so this many times the pool get their exact cosine. */
    private static final int OVERSAMPLING = 2;

    /** What the cosine of a piece counts for, since the best of many pieces is high by chance. */
    private static final float PIECE_SHARE = 0.8f;

    private final Map<Long, Candidate> byText = new HashMap<>();
    private final WordSearch words;
    private final @Nullable Embedding meaning;

    private Candidates(WordSearch words, @Nullable Embedding meaning) {
        this.words = words;
        this.meaning = meaning == null || meaning.isEmpty() ? null : meaning;
    }

    static List<Candidate> gather(IndexSearch search, WordSearch words, Optional<Period> period) throws IOException {
        Candidates all = new Candidates(words, search.query().meaning());
        if (all.fill(search, Math.max(POOL, search.query().limit()))) {
            if (search.hasVouched()) {
                all.fill(search.onlyVouched(), POOL_OF_A_GROUP);
            }
            IntPredicate trustedOrigin = search.query().trustedOrigin();
            if (trustedOrigin != null
                    && all.byText.values().stream()
                            .noneMatch(candidate ->
                                    candidate.sharesWords() && trustedOrigin.test(candidate.entry.ordinal()))) {
                all.fill(search.only(trustedOrigin), POOL_OF_A_GROUP);
            }
            if (period.isPresent()) {
                all.fill(search.within(period.get()), POOL_OF_A_GROUP);
            }
        }
        words.exact().forEach(entry -> all.of(entry).exact = entry.score());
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
                all.describe(leaf, candidates.subList(first, next));
            }
        }
        period.ifPresent(days -> candidates.forEach(candidate -> candidate.inPeriod =
                candidate.date >= Documents.nanos(days.from()) && candidate.date < Documents.nanos(days.until())));
        return candidates;
    }

    /** Says whether there may be more than there were places for. */
    private boolean fill(IndexSearch search, int places) throws IOException {
        List<Entry> byWords = words.best(search, places);
        byWords.forEach(entry -> of(entry).words = entry.score());
        List<Entry> byMeaning = meaning == null ? List.of() : nearBySigns(search, meaning, OVERSAMPLING * places);
        byMeaning.forEach(this::of);
        return byWords.size() == places || byMeaning.size() == OVERSAMPLING * places;
    }

    private Candidate of(Entry entry) {
        Candidate candidate = byText.computeIfAbsent(entry.twinKey(), unused -> new Candidate(entry));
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
        int width = wanted.length / meaning.parts();
        var comparable = IndexSearch.anyOf(search.forEachOwner(owner -> Documents.byVectorLike(owner, meaning)));
        search.scan(comparable, ScoreMode.COMPLETE_NO_SCORES, leaf -> {
            TopCandidates.Segment segment = nearest.segment(leaf);
            BinaryDocValues signs = DocValues.getBinary(leaf.reader(), Documents.SIGNS);
            return (doc, scorer) -> {
                signs.advanceExact(doc);
                segment.offer(doc, agreement(wanted, signs.binaryValue(), width));
            };
        });
        return nearest.best();
    }

    /** Of the two parts that agree best. */
    private static float agreement(byte[] wanted, BytesRef found, int width) {
        int best = 0;
        for (int asked = 0; asked < wanted.length; asked += width) {
            for (int held = found.offset; held < found.offset + found.length; held += width) {
                int agreeing = 0;
                for (int i = 0; i < width; i += Long.BYTES) {
                    long a = (long) BitUtil.VH_LE_LONG.get(wanted, asked + i);
                    long b = (long) BitUtil.VH_LE_LONG.get(found.bytes, held + i);
                    agreeing += Long.bitCount(~(a ^ b));
                }
                best = Math.max(best, agreeing);
            }
        }
        return (float) best;
    }

    private void describe(LeafReaderContext leaf, List<Candidate> candidates) throws IOException {
        NumericDocValues sessions = DocValues.getNumeric(leaf.reader(), Documents.SESSION);
        NumericDocValues messages = DocValues.getNumeric(leaf.reader(), Documents.MESSAGE);
        NumericDocValues dates = DocValues.getNumeric(leaf.reader(), Documents.DATE);
        NumericDocValues spaces = DocValues.getNumeric(leaf.reader(), Documents.MODEL);
        BinaryDocValues sketches = DocValues.getBinary(leaf.reader(), Documents.SKETCH);
        BinaryDocValues vectors = DocValues.getBinary(leaf.reader(), Documents.VECTOR);
        long space = meaning == null ? 0 : Documents.space(meaning);
        for (Candidate candidate : candidates) {
            int doc = candidate.entry.doc() - leaf.docBase;
            sessions.advanceExact(doc);
            candidate.session = sessions.longValue();
            dates.advanceExact(doc);
            candidate.date = dates.longValue();
            sketches.advanceExact(doc);
            candidate.sketch = new WordSketch(sketches.binaryValue());
            candidate.message = messages.advanceExact(doc) ? messages.longValue() : candidate.entry.ordinal();
            if (meaning != null && spaces.advanceExact(doc) && spaces.longValue() == space) {
                vectors.advanceExact(doc);
                compare(meaning, candidate, vectors.binaryValue());
            }
        }
    }

    private static void compare(Embedding meaning, Candidate candidate, BytesRef stored) {
        candidate.cosine = Float.NEGATIVE_INFINITY;
        ByteBuffer parts = ByteBuffer.wrap(stored.bytes, stored.offset, stored.length);
        while (parts.hasRemaining()) {
            boolean whole = parts.position() == stored.offset;
            double length = parts.getFloat();
            byte[] part = new byte[meaning.dimensions()];
            parts.get(part);
            if (whole) {
                candidate.vector = part;
                candidate.vectorLength = length;
            }
            for (int asked = 0; asked < meaning.parts(); asked++) {
                float cosine = meaning.cosine(asked, part, length) * (whole ? 1 : PIECE_SHARE);
                candidate.cosine = Math.max(candidate.cosine, asked == 0 ? cosine : cosine * PIECE_SHARE);
                if (asked > 0) {
                    candidate.closingCosine = Math.max(candidate.closingCosine, cosine);
                }
            }
        }
    }
}
