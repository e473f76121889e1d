package io.memoryledger.projections.recall;

import io.memoryledger.projections.language.Question;
import io.memoryledger.projections.recall.TopCandidates.Entry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.ReaderUtil;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.TermStates;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.CollectionTerminatedException;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.similarities.BM25Similarity;
import org.apache.lucene.search.similarities.Similarity;

/** BM25, with each word weighed by how rare it is among the memories that this subject can see. */
final class WordSearch {
    /**
     * Rarity comes in as a boost, because Lucene's own would count the whole tenant. Length counts for less than
     * usual: a longer memory mostly says more, rather than the same in more words.
     */
    static final Similarity SIMILARITY = new BM25Similarity(1.2f, 0.4f) {
        @Override
        protected float idf(long docFreq, long docCount) {
            return 1;
        }
    };

    /** A longer query is searched by its rarest words. */
    private static final int MOST_WORDS = 128;

    /** When more memories than this hold most of a query, that is no longer a mark of the one that is meant. */
    private static final int MOST_EXACT = 10;

    private record Word(List<TermQuery> postings, float rarity) {}

    private final IndexSearch search;
    private final List<Word> words;
    private boolean hasUnknownWords;
    private float totalRarity;

    WordSearch(IndexSearch search, Question question) throws IOException {
        this.search = search;
        List<Word> known = new ArrayList<>();
        Optional<UnaryOperator<String>> stemmer = question.stemmer();
        Map<String, String> tokens = Words.ofQuery(question);
        for (Map.Entry<String, String> token : tokens.entrySet()) {
            Set<Term> forms =
                    new LinkedHashSet<>(search.forEachOwner(owner -> Documents.byWord(owner, token.getKey())));
            if (stemmer.isPresent() && tokens.size() <= MOST_WORDS) {
                forms.addAll(Inflections.of(token.getValue(), stemmer.get(), search));
            }
            Word word = lookUp(forms);
            hasUnknownWords |= word.postings.isEmpty() && !Question.frames(token.getValue());
            totalRarity += word.rarity;
            if (!word.postings.isEmpty()) {
                known.add(word);
            }
        }
        known.sort(Comparator.comparingDouble(Word::rarity).reversed());
        words = known.subList(0, Math.min(known.size(), MOST_WORDS));
    }

    private Word lookUp(Set<Term> forms) throws IOException {
        List<TermQuery> postings = new ArrayList<>();
        int holders = 0;
        for (Term term : forms) {
            TermStates states = TermStates.build(search.searcher(), term, true);
            if (states.docFreq() > 0) {
                TermQuery query = new TermQuery(term, states);
                postings.add(query);
                // Lucene's own figure includes replaced and erased documents until a merge happens to drop them.
                holders += search.searcher().getIndexReader().hasDeletions()
                        ? search.searcher().count(query)
                        : states.docFreq();
            }
        }
        // A memory with two forms of the word was counted twice.
        holders = Math.min(holders, search.memories());
        return new Word(postings, (float) Math.log(1 + (search.memories() - holders + 0.5) / (holders + 0.5)));
    }

    /** Among the memories of this search, or of a narrower one. */
    List<Entry> best(IndexSearch among, int places) throws IOException {
        TopCandidates best = new TopCandidates(among.query(), places, 0);
        collect(among, UnaryOperator.identity(), best, Integer.MAX_VALUE);
        return best.best();
    }

    /** The few memories, if they are few, that hold more than half of the query's words, weighed by rarity. */
    List<Entry> exact() throws IOException {
        float mostOfTheQuery = 0.51f * totalRarity;
        if (words.stream().mapToDouble(Word::rarity).sum() < mostOfTheQuery) {
            return List.of();
        }
        TopCandidates exact = new TopCandidates(search.query(), MOST_EXACT, mostOfTheQuery);
        try {
            collect(search, ConstantScoreQuery::new, exact, MOST_EXACT);
            return exact.best();
        } catch (CollectionTerminatedException tooMany) {
            return List.of();
        }
    }

    /** Some of the query's words. */
    final class Held {
        private final List<Word> some;

        private Held(List<Word> some) {
            this.some = some;
        }

        boolean isAll() {
            return !hasUnknownWords && !some.isEmpty() && some.size() == words.size();
        }

        List<Candidate> alsoHeldBy(List<Candidate> candidates) throws IOException {
            List<Candidate> left = candidates.stream()
                    .sorted(Comparator.comparingInt(candidate -> candidate.entry.doc()))
                    .toList();
            for (Word word : some) {
                left = holding(word, left);
            }
            return left;
        }
    }

    Held heldBy(Candidate candidate) throws IOException {
        List<Word> held = new ArrayList<>();
        for (Word word : words) {
            if (!holding(word, List.of(candidate)).isEmpty()) {
                held.add(word);
            }
        }
        return new Held(held);
    }

    /** Takes them, and gives them, in the order of their documents. */
    private List<Candidate> holding(Word word, List<Candidate> candidates) throws IOException {
        List<LeafReaderContext> leaves = search.searcher().getIndexReader().leaves();
        Set<Candidate> holding = new HashSet<>();
        for (TermQuery form : word.postings) {
            LeafReaderContext leaf = null;
            PostingsEnum docs = null;
            for (Candidate candidate : candidates) {
                LeafReaderContext its = leaves.get(ReaderUtil.subIndex(candidate.entry.doc(), leaves));
                if (!its.equals(leaf)) {
                    leaf = its;
                    docs = its.reader().postings(form.getTerm(), PostingsEnum.NONE);
                }
                int doc = candidate.entry.doc() - its.docBase;
                if (docs != null && (docs.docID() < doc ? docs.advance(doc) : docs.docID()) == doc) {
                    holding.add(candidate);
                }
            }
        }
        return candidates.stream().filter(holding::contains).toList();
    }

    private void collect(IndexSearch among, UnaryOperator<Query> scoring, TopCandidates top, int giveUpAbove)
            throws IOException {
        BooleanQuery.Builder any = new BooleanQuery.Builder();
        for (Word word : words) {
            word.postings.forEach(
                    posting -> any.add(new BoostQuery(scoring.apply(posting), word.rarity), Occur.SHOULD));
        }
        among.scan(any.build(), ScoreMode.TOP_SCORES, leaf -> {
            TopCandidates.Segment segment = top.segment(leaf);
            float[] announced = {0};
            return (doc, scorer) -> {
                segment.offer(doc, scorer.score());
                if (top.size() > giveUpAbove) {
                    throw new CollectionTerminatedException();
                }
                if (top.threshold() > announced[0]) {
                    announced[0] = top.threshold();
                    scorer.setMinCompetitiveScore(announced[0]);
                }
            };
        });
    }
}
