package io.memoryledger.projections.recall;

import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.ReaderUtil;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.Sort;
import org.apache.lucene.search.SortField;
import org.apache.lucene.search.TermQuery;
import org.jspecify.annotations.Nullable;

/** Finds the memories of one index that have not been put to a model: each one's sequence, by its id. */
final class Unembedded {
    private static final Sort LAST_ADDED_FIRST = new Sort(new SortField(null, SortField.Type.DOC, true));

    /** Not the order of the documents, since a memory is added again with its vector. */
    private static final Sort LAST_WRITTEN_FIRST =
            new Sort(new SortField(Documents.SEQUENCE, SortField.Type.LONG, true));

    private record Counted(IndexReader.CacheKey view, String model, int count) {}

    private volatile @Nullable Counted last;

    /** Every search asks, so it counts once for each view of the index. */
    int count(IndexSearcher searcher, String model) throws IOException {
        IndexReader reader = searcher.getIndexReader();
        IndexReader.CacheKey view = reader.getReaderCacheHelper().getKey();
        Counted counted = last;
        if (counted == null || !counted.view().equals(view) || !counted.model().equals(model)) {
            int embedded = searcher.count(new TermQuery(Documents.byModel(model)));
            counted = new Counted(view, model, reader.numDocs() - embedded);
            last = counted;
        }
        return counted.count();
    }

    static Map<String, Long> some(IndexSearcher searcher, String model, int limit) throws IOException {
        return first(searcher, lacking(new MatchAllDocsQuery(), model), limit, LAST_ADDED_FIRST);
    }

    static Map<String, Long> amongLatest(IndexSearcher searcher, String model, String subject, int latest)
            throws IOException {
        Map<String, Long> found = new LinkedHashMap<>();
        for (String owner : List.of(Documents.ownerKey(subject), Documents.WORKSPACE)) {
            Query owned = new TermQuery(Documents.byOwner(owner));
            Map<String, Long> lacking = first(searcher, lacking(owned, model), latest, LAST_WRITTEN_FIRST);
            if (!lacking.isEmpty()) {
                long oldest = Collections.min(
                        first(searcher, owned, latest, LAST_WRITTEN_FIRST).values());
                lacking.values().removeIf(sequence -> sequence < oldest);
                found.putAll(lacking);
            }
        }
        return found;
    }

    private static Query lacking(Query among, String model) {
        return new BooleanQuery.Builder()
                .add(among, Occur.FILTER)
                .add(new TermQuery(Documents.byModel(model)), Occur.MUST_NOT)
                .build();
    }

    private static Map<String, Long> first(IndexSearcher searcher, Query query, int limit, Sort order)
            throws IOException {
        List<LeafReaderContext> leaves = searcher.getIndexReader().leaves();
        Map<String, Long> found = new LinkedHashMap<>();
        for (ScoreDoc hit : searcher.search(query, limit, order).scoreDocs) {
            LeafReaderContext leaf = leaves.get(ReaderUtil.subIndex(hit.doc, leaves));
            NumericDocValues sequences = DocValues.getNumeric(leaf.reader(), Documents.SEQUENCE);
            sequences.advanceExact(hit.doc - leaf.docBase);
            found.put(Documents.idOf(leaves, hit.doc), sequences.longValue());
        }
        return found;
    }
}
