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
import org.apache.lucene.search.CollectionStatistics;
import org.apache.lucene.search.TermStatistics;
import org.apache.lucene.search.similarities.BM25Similarity;
import org.apache.lucene.search.similarities.Similarity;
import org.apache.lucene.search.similarities.Similarity.SimScorer;
import org.apache.lucene.util.BytesRef;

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

    private static final float MOST_OF_A_QUERY = 0.51f;

    /** This many times the places are kept by score alone, to allow for copies and withheld memories. */
    private static final int SPARE = 2;

    private record Word(List<TermLookup.Found> postings, float rarity) {}

    private final IndexSearch search;
    private final TermLookup terms;
    private final List<Word> words;
    private final WordScan scan;

    /** Of all the search's memories, from the one pass that most queries take. */
    private final HighestScores highest;

    private final TopCandidates exact;
    private boolean hasUnknownWords;
    private float totalRarity;

    WordSearch(IndexSearch search, Question question) throws IOException {
        this.search = search;
        terms = new TermLookup(search.searcher().getIndexReader());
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
        scan = new WordScan(weighed());
        highest = new HighestScores(
                SPARE * Math.max(Candidates.POOL, search.query().limit()));
        exact = new TopCandidates(search.query(), MOST_EXACT, MOST_OF_A_QUERY * totalRarity);
        scan.run(search, leaf -> {
            TopCandidates.Segment holdingMost = exact.segment(leaf);
            return (doc, score, held) -> {
                highest.offer(leaf.docBase + doc, score);
                if (held >= exact.threshold() && exact.size() <= MOST_EXACT) {
                    holdingMost.offer(doc, held);
                }
            };
        });
    }

    private Word lookUp(Set<Term> forms) throws IOException {
        List<TermLookup.Found> postings = new ArrayList<>();
        int holders = 0;
        for (Term term : forms) {
            TermLookup.Found found = terms.find(term.bytes());
            if (found.holders() > 0) {
                postings.add(found);
                holders += found.holders();
            }
        }
        // A memory with two forms of the word was counted twice.
        holders = Math.min(holders, search.memories());
        return new Word(postings, (float) Math.log(1 + (search.memories() - holders + 0.5) / (holders + 0.5)));
    }

    private List<WordScan.Weighed> weighed() throws IOException {
        CollectionStatistics lengths = search.searcher().collectionStatistics(Documents.WORDS);
        TermStatistics unused = new TermStatistics(new BytesRef(), 1, 1);
        List<WordScan.Weighed> weighed = new ArrayList<>();
        for (Word word : words) {
            SimScorer scorer = SIMILARITY.scorer(word.rarity, lengths, unused);
            word.postings.forEach(form -> weighed.add(new WordScan.Weighed(form, word.rarity, scorer)));
        }
        return weighed;
    }

    /** Among the memories of this search, or of a narrower one. */
    List<Entry> best(IndexSearch among, int places) throws IOException {
        if (among.hasTheFiltersOf(search)) {
            TopCandidates top = new TopCandidates(among.query(), places, 0);
            highest.offerTo(top, search.searcher().getIndexReader().leaves());
            List<Entry> best = top.best();
            double least = best.size() < places
                    ? 0
                    : best.stream().mapToDouble(Entry::score).min().orElse(0);
            if (highest.hasAllFrom((float) least)) {
                return best;
            }
        }
        TopCandidates top = new TopCandidates(among.query(), places, 0);
        scan.run(among, leaf -> {
            TopCandidates.Segment segment = top.segment(leaf);
            return (doc, score, held) -> segment.offer(doc, score);
        });
        return top.best();
    }

    /** The few memories, if they are few, that hold more than half of the query's words, weighed by rarity. */
    List<Entry> exact() {
        return exact.size() > MOST_EXACT ? List.of() : exact.best();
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

    /** Those that have a term, whether or not the query has it. */
    List<Candidate> holdersOf(String term, List<Candidate> candidates) throws IOException {
        if (candidates.isEmpty()) {
            return candidates;
        }
        Word word = lookUp(Set.copyOf(search.forEachOwner(owner -> Documents.byWord(owner, term))));
        return new Held(List.of(word)).alsoHeldBy(candidates);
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
        for (TermLookup.Found form : word.postings) {
            LeafReaderContext leaf = null;
            PostingsEnum docs = null;
            for (Candidate candidate : candidates) {
                LeafReaderContext its = leaves.get(ReaderUtil.subIndex(candidate.entry.doc(), leaves));
                if (!its.equals(leaf)) {
                    leaf = its;
                    docs = form.in(its, PostingsEnum.NONE);
                }
                int doc = candidate.entry.doc() - its.docBase;
                if (docs != null && (docs.docID() < doc ? docs.advance(doc) : docs.docID()) == doc) {
                    holding.add(candidate);
                }
            }
        }
        return candidates.stream().filter(holding::contains).toList();
    }
}
