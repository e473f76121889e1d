package io.memoryledger.projections.recall;

import static java.util.Objects.requireNonNull;

import io.memoryledger.projections.language.Period;
import io.memoryledger.projections.language.Question;
import io.memoryledger.projections.recall.TopCandidates.Entry;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BulkScorer;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.LeafCollector;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.Scorable;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.Weight;
import org.jspecify.annotations.Nullable;

/** One query against one view of the index, with the owners and filters that each of its passes shares. */
final class IndexSearch {
    /** Visits the matches of one segment, in order. */
    interface Visitor {
        void visit(int doc, Scorable scorer) throws IOException;
    }

    /** Prepares to visit a segment. */
    interface Pass {
        Visitor enter(LeafReaderContext leaf) throws IOException;
    }

    private final IndexSearcher searcher;
    private final IndexQuery query;
    private final List<String> owners = new ArrayList<>();
    private final List<Query> filters = new ArrayList<>();
    private int memories;

    IndexSearch(IndexSearcher searcher, IndexQuery query) throws IOException {
        this.searcher = searcher;
        this.query = query;
        for (String owner : List.of(Documents.ownerKey(query.subject()), Documents.WORKSPACE)) {
            int owned = searcher.count(new TermQuery(Documents.byOwner(owner)));
            if (owned > 0) {
                owners.add(owner);
                memories += owned;
            }
        }
        if (!query.kinds().isEmpty()) {
            filters.add(anyOf(
                    query.kinds().stream().distinct().map(Documents::byKind).toList()));
        }
        query.tags().stream().distinct().forEach(tag -> filters.add(new TermQuery(Documents.byTag(tag))));
        if (query.writtenAfter() != null || query.writtenBefore() != null) {
            filters.add(strictlyBetween(query.writtenAfter(), query.writtenBefore()));
        }
    }

    private IndexSearch(IndexSearch wider, IndexQuery query, List<Query> more) {
        this.searcher = wider.searcher;
        this.query = query;
        owners.addAll(wider.owners);
        memories = wider.memories;
        filters.addAll(wider.filters);
        filters.addAll(more);
    }

    List<RankedMemory> run() throws IOException {
        String text = query.text();
        if (text == null) {
            return inFixedOrder(query.distinct() ? newestDistinct() : newest());
        }
        Question question = new Question(text, query.now());
        long verbatim = Hashes.number(question.normalised());
        List<RankedMemory> results = new ArrayList<>();
        boolean listing = question.asksForAllOfItsPeriod();
        if (listing) {
            results.addAll(inFixedOrder(within(question.period().orElseThrow()).newestDistinct()));
        }
        Set<String> listed = results.stream().map(RankedMemory::id).collect(Collectors.toSet());
        for (Candidate candidate : ranked(question, verbatim)) {
            boolean wanted = !listing || question.isOnlyAPeriod() || candidate.entry.textHash() == verbatim;
            if (wanted && results.size() < query.limit()) {
                String id = idOf(candidate.entry);
                if (!listed.contains(id)) {
                    results.add(new RankedMemory(id, listing ? results.size() : candidate.latestPlace));
                }
            }
        }
        return results;
    }

    private List<Candidate> ranked(Question question, long verbatim) throws IOException {
        WordSearch words = new WordSearch(this, question);
        List<Candidate> ranked = Ranking.of(Candidates.gather(this, words, question.period()), query, question);
        // A query that is a memory's very text asks for that memory.
        if (!ranked.isEmpty() && ranked.get(0).entry.textHash() != verbatim) {
            Updates.lead(ranked, words, query, question);
        }
        KeptPlaces.assign(ranked, query);
        return RankedMemory.inTheirPlaces(ranked, candidate -> candidate.latestPlace);
    }

    private List<RankedMemory> inFixedOrder(List<Entry> entries) throws IOException {
        List<RankedMemory> results = new ArrayList<>();
        for (Entry entry : entries) {
            results.add(new RankedMemory(idOf(entry), results.size()));
        }
        return results;
    }

    private String idOf(Entry entry) throws IOException {
        return Documents.idOf(searcher.getIndexReader().leaves(), entry.doc());
    }

    boolean hasVouched() throws IOException {
        for (Term label : forEachOwner(Documents::vouchedOf)) {
            if (searcher.getIndexReader().docFreq(label) > 0) {
                return true;
            }
        }
        return false;
    }

    IndexSearch onlyVouched() {
        return new IndexSearch(this, query, List.of(anyOf(forEachOwner(Documents::vouchedOf))));
    }

    IndexSearch only(IntPredicate wanted) {
        return new IndexSearch(this, query.only(wanted), List.of());
    }

    IndexSearch within(Period period) {
        return new IndexSearch(
                this, query, List.of(strictlyBetween(period.from().minusNanos(1), period.until())));
    }

    IndexSearcher searcher() {
        return searcher;
    }

    IndexQuery query() {
        return query;
    }

    /** How many the subject and the workspace hold, in any status. */
    int memories() {
        return memories;
    }

    List<Term> forEachOwner(Function<String, Term> term) {
        return owners.stream().map(term).toList();
    }

    static Query anyOf(List<Term> terms) {
        BooleanQuery.Builder any = new BooleanQuery.Builder();
        terms.forEach(term -> any.add(new TermQuery(term), Occur.SHOULD));
        return any.build();
    }

    boolean hasTheFiltersOf(IndexSearch other) {
        return filters.equals(other.filters);
    }

    /** What passes the filters, or null if there are none. */
    @Nullable
    Weight filterWeight() throws IOException {
        if (filters.isEmpty()) {
            return null;
        }
        BooleanQuery.Builder all = new BooleanQuery.Builder();
        filters.forEach(filter -> all.add(filter, Occur.FILTER));
        return searcher.createWeight(searcher.rewrite(all.build()), ScoreMode.COMPLETE_NO_SCORES, 1);
    }

    /** Visits what matches and passes the filters. */
    void scan(Query matching, ScoreMode mode, Pass pass) throws IOException {
        BooleanQuery.Builder filtered = new BooleanQuery.Builder().add(matching, Occur.MUST);
        filters.forEach(filter -> filtered.add(filter, Occur.FILTER));
        Weight weight = searcher.createWeight(searcher.rewrite(filtered.build()), mode, 1);
        List<LeafReaderContext> leaves = searcher.getIndexReader().leaves();
        // Later segments tend to hold newer memories, which win ties: starting there lets more be skipped.
        for (int i = leaves.size() - 1; i >= 0; i--) {
            LeafReaderContext leaf = leaves.get(i);
            BulkScorer matches = weight.bulkScorer(leaf);
            if (matches != null) {
                matches.score(
                        new Visiting(pass.enter(leaf)), leaf.reader().getLiveDocs(), 0, DocIdSetIterator.NO_MORE_DOCS);
            }
        }
    }

    private List<Entry> newestDistinct() throws IOException {
        TopCandidates newest = new TopCandidates(query, query.limit(), 0);
        scan(anyOf(forEachOwner(Documents::byOwner)), ScoreMode.COMPLETE_NO_SCORES, leaf -> {
            TopCandidates.Segment segment = newest.segment(leaf);
            return (doc, scorer) -> segment.offer(doc, 0);
        });
        return newest.best().stream()
                .sorted(Comparator.comparingInt(Entry::ordinal).reversed())
                .toList();
    }

    private List<Entry> newest() throws IOException {
        Comparator<Entry> oldestFirst = Comparator.comparingInt(Entry::ordinal);
        PriorityQueue<Entry> newest = new PriorityQueue<>(oldestFirst);
        scan(anyOf(forEachOwner(Documents::byOwner)), ScoreMode.COMPLETE_NO_SCORES, leaf -> {
            NumericDocValues ordinals = DocValues.getNumeric(leaf.reader(), Documents.ORDINAL);
            return (doc, scorer) -> {
                ordinals.advanceExact(doc);
                int ordinal = (int) ordinals.longValue();
                boolean full = newest.size() == query.limit();
                if ((!full || ordinal > newest.element().ordinal())
                        && query.eligible().test(ordinal)) {
                    if (full) {
                        newest.remove();
                    }
                    newest.add(new Entry(leaf.docBase + doc, ordinal, 0, 0, false, 0));
                }
            };
        });
        return newest.stream().sorted(oldestFirst.reversed()).toList();
    }

    private static Query strictlyBetween(@Nullable Instant after, @Nullable Instant before) {
        long from = after == null ? Long.MIN_VALUE : Math.min(Documents.nanos(after), Long.MAX_VALUE - 1) + 1;
        long to = before == null ? Long.MAX_VALUE : Math.max(Documents.nanos(before), Long.MIN_VALUE + 1) - 1;
        return NumericDocValuesField.newSlowRangeQuery(Documents.DATE, from, to);
    }

    private static final class Visiting implements LeafCollector {
        private final Visitor visitor;
        private @Nullable Scorable scorer;

        Visiting(Visitor visitor) {
            this.visitor = visitor;
        }

        @Override
        public void setScorer(Scorable scorer) {
            this.scorer = scorer;
        }

        @Override
        public void collect(int doc) throws IOException {
            visitor.visit(doc, requireNonNull(scorer));
        }
    }
}
