package io.memoryledger.projections.recall;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.TermState;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Looks one query's words up, each only once in each segment. */
final class TermLookup {
    private final List<LeafReaderContext> leaves;
    private final List<TermsEnum> dictionaries = new ArrayList<>();

    /** Where one term is. */
    final class Found {
        private final BytesRef term;
        private final @Nullable TermState[] states = new TermState[leaves.size()];
        private int holders;

        private Found(BytesRef term) {
            this.term = term;
        }

        /** Lucene's own figure includes replaced and erased documents until a merge happens to drop them. */
        int holders() {
            return holders;
        }

        /** Null if the segment lacks it. Deleted documents are among them. */
        @Nullable
        PostingsEnum in(LeafReaderContext leaf, int flags) throws IOException {
            TermState state = states[leaf.ord];
            if (state == null) {
                return null;
            }
            TermsEnum dictionary = dictionaries.get(leaf.ord);
            dictionary.seekExact(term, state);
            return dictionary.postings(null, flags);
        }
    }

    TermLookup(IndexReader reader) throws IOException {
        leaves = reader.leaves();
        for (LeafReaderContext leaf : leaves) {
            dictionaries.add(Terms.getTerms(leaf.reader(), Documents.WORDS).iterator());
        }
    }

    Found find(BytesRef term) throws IOException {
        Found found = new Found(term);
        for (LeafReaderContext leaf : leaves) {
            TermsEnum dictionary = dictionaries.get(leaf.ord);
            if (dictionary.seekExact(term)) {
                found.states[leaf.ord] = dictionary.termState();
                Bits live = leaf.reader().getLiveDocs();
                found.holders +=
                        live == null ? dictionary.docFreq() : count(dictionary.postings(null, PostingsEnum.NONE), live);
            }
        }
        return found;
    }

    private static int count(PostingsEnum docs, Bits live) throws IOException {
        int count = 0;
        for (int doc = docs.nextDoc(); doc != DocIdSetIterator.NO_MORE_DOCS; doc = docs.nextDoc()) {
            count += live.get(doc) ? 1 : 0;
        }
        return count;
    }
}
