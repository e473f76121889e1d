package io.memoryledger.projections.recall;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.LeafSimScorer;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.TwoPhaseIterator;
import org.apache.lucene.search.Weight;
import org.apache.lucene.search.similarities.Similarity.SimScorer;
import org.apache.lucene.util.Bits;
import org.jspecify.annotations.Nullable;

/**
 * Scores every document that has any of some terms, a window of documents and a term at a time. With hundreds of
 * places to fill from short texts, Lucene's own disjunction can skip little, and it takes a pass for each kind of score.
 */
final class WordScan {
    private static final int WINDOW = 2_048;

    /** {@code scorer} has the rarity in it already. */
    record Weighed(TermLookup.Found term, float rarity, SimScorer scorer) {}

    /** Takes the matches of one segment, in order. */
    interface Visitor {
        /** {@code held} is the sum of the rarities of the terms that it has. */
        void visit(int doc, float score, float held) throws IOException;
    }

    /** Prepares to visit a segment. */
    interface Pass {
        Visitor enter(LeafReaderContext leaf) throws IOException;
    }

    private record Cursor(PostingsEnum docs, float rarity, LeafSimScorer scorer) {}

    private record Filter(
            DocIdSetIterator possible, @Nullable TwoPhaseIterator check) {
        static Filter of(Scorer scorer) {
            TwoPhaseIterator check = scorer.twoPhaseIterator();
            return new Filter(check == null ? scorer.iterator() : check.approximation(), check);
        }

        boolean passes(int doc) throws IOException {
            return (possible.docID() < doc ? possible.advance(doc) : possible.docID()) == doc
                    && (check == null || check.matches());
        }
    }

    private final List<Weighed> terms;
    private final double[] scores = new double[WINDOW];
    private final double[] held = new double[WINDOW];
    private final long[] matched = new long[WINDOW / Long.SIZE];

    WordScan(List<Weighed> terms) {
        this.terms = terms;
    }

    /** Visits those that are not deleted, and pass the search's filters. */
    void run(IndexSearch search, Pass pass) throws IOException {
        Weight filters = search.filterWeight();
        List<LeafReaderContext> leaves = search.searcher().getIndexReader().leaves();
        // Later segments tend to hold newer memories, which win ties.
        for (int i = leaves.size() - 1; i >= 0; i--) {
            LeafReaderContext leaf = leaves.get(i);
            Scorer passing = filters == null ? null : filters.scorer(leaf);
            List<Cursor> cursors = filters != null && passing == null ? List.of() : cursorsIn(leaf);
            if (!cursors.isEmpty()) {
                scan(
                        cursors,
                        leaf.reader().getLiveDocs(),
                        passing == null ? null : Filter.of(passing),
                        pass.enter(leaf));
            }
        }
    }

    private List<Cursor> cursorsIn(LeafReaderContext leaf) throws IOException {
        List<Cursor> cursors = new ArrayList<>();
        for (Weighed each : terms) {
            PostingsEnum docs = each.term().in(leaf, PostingsEnum.FREQS);
            if (docs != null) {
                cursors.add(new Cursor(
                        docs, each.rarity(), new LeafSimScorer(each.scorer(), leaf.reader(), Documents.WORDS, true)));
            }
        }
        return cursors;
    }

    private void scan(List<Cursor> cursors, @Nullable Bits live, @Nullable Filter filter, Visitor visitor)
            throws IOException {
        while (true) {
            int start = firstFrom(
                    cursors, filter == null ? 0 : Math.max(0, filter.possible().docID()));
            if (start == NO_MORE_DOCS) {
                return;
            }
            for (Cursor cursor : cursors) {
                add(cursor, start);
            }
            for (int word = 0; word < matched.length; word++) {
                for (long bits = matched[word]; bits != 0; bits &= bits - 1) {
                    int slot = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
                    int doc = start + slot;
                    if ((live == null || live.get(doc)) && (filter == null || filter.passes(doc))) {
                        visitor.visit(doc, (float) scores[slot], (float) held[slot]);
                    }
                    scores[slot] = 0;
                    held[slot] = 0;
                }
                matched[word] = 0;
            }
        }
    }

    /** The first document from this one on that is still to be scored. */
    private static int firstFrom(List<Cursor> cursors, int least) throws IOException {
        int first = NO_MORE_DOCS;
        for (int i = 0; i < cursors.size() && least != NO_MORE_DOCS; i++) {
            PostingsEnum docs = cursors.get(i).docs();
            first = Math.min(first, docs.docID() < least ? docs.advance(least) : docs.docID());
        }
        return first;
    }

    private void add(Cursor cursor, int start) throws IOException {
        PostingsEnum docs = cursor.docs();
        int end = (int) Math.min(NO_MORE_DOCS, (long) start + WINDOW);
        for (int doc = docs.docID(); doc < end; doc = docs.nextDoc()) {
            int slot = doc - start;
            scores[slot] += cursor.scorer().score(doc, (float) docs.freq());
            held[slot] += cursor.rarity();
            matched[slot / Long.SIZE] |= 1L << (slot % Long.SIZE);
        }
    }
}
