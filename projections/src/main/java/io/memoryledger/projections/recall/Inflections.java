package io.memoryledger.projections.recall;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.StringHelper;

/** The index stems all Latin script as English. For a query in another language, this finds the other forms of a word. */
final class Inflections {
    private static final int SHORTEST_STEM = 3;
    private static final int MOST_READ = 100;

    private Inflections() {}

    static List<Term> of(String word, UnaryOperator<String> stemmer, IndexSearch search) throws IOException {
        List<Term> forms = new ArrayList<>();
        String stem = stemmer.apply(word);
        Terms all = MultiTerms.getTerms(search.searcher().getIndexReader(), Documents.WORDS);
        if (all == null || stem.length() < SHORTEST_STEM) {
            return forms;
        }
        for (Term start : search.forEachOwner(owner -> Documents.byWord(owner, stem))) {
            TermsEnum terms = all.iterator();
            BytesRef term = terms.seekCeil(start.bytes()) == TermsEnum.SeekStatus.END ? null : terms.term();
            int ownerLength = start.text().length() - stem.length();
            for (int read = 0;
                    read < MOST_READ && term != null && StringHelper.startsWith(term, start.bytes());
                    read++, term = terms.next()) {
                String form = term.utf8ToString().substring(ownerLength);
                if (form.equals(stem) || stemmer.apply(form).equals(stem)) {
                    forms.add(new Term(Documents.WORDS, term));
                }
            }
        }
        return forms;
    }
}
