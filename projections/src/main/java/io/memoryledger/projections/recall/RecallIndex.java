package io.memoryledger.projections.recall;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.SearcherFactory;
import org.apache.lucene.search.SearcherManager;
import org.apache.lucene.search.Sort;
import org.apache.lucene.search.SortField;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.IOFunction;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * One tenant's search index. One thread at a time changes it, while any number search it. A search sees the changes
 * made before the last {@link #refresh}, and a restart those before the last {@link #commit}.
 */
public final class RecallIndex implements Closeable {
    private static final Sort LAST_ADDED_FIRST = new Sort(new SortField(null, SortField.Type.DOC, true));

    static {
        // The ledger's limits bound a query's words and tags, and together they can exceed Lucene's default.
        IndexSearcher.setMaxClauseCount(Integer.MAX_VALUE);
    }

    private final Directory directory;
    private final String log;
    private final long openedAt;
    private final IndexWriter writer;
    private final SearcherManager searchers;

    private RecallIndex(Directory directory, String log, long head) throws IOException {
        this.directory = directory;
        this.log = log;
        openedAt = IndexFolder.verifiedPosition(directory, log, head);
        writer = IndexFolder.writer(directory);
        searchers = new SearcherManager(writer, new SearcherFactory() {
            @Override
            public IndexSearcher newSearcher(IndexReader reader, @Nullable IndexReader previous) {
                IndexSearcher searcher = new IndexSearcher(reader);
                searcher.setSimilarity(WordSearch.SIMILARITY);
                searcher.setQueryCache(null);
                return searcher;
            }
        });
    }

    /**
     * Opens the index in this folder. One that is missing, damaged, in another format or built from another log
     * starts again, empty.
     *
     * @param log names the history that it follows
     * @param head how many events that history has
     */
    public static RecallIndex open(Path folder, String log, long head) throws IOException {
        Directory directory = IndexFolder.open(folder);
        try {
            return new RecallIndex(directory, log, head);
        } catch (IOException | RuntimeException e) {
            IOUtils.closeWhileHandlingException(directory);
            throw e;
        }
    }

    /** The position that was committed when it was opened, or 0. */
    public long openedAt() {
        return openedAt;
    }

    public void add(IndexedMemory memory, @Nullable Embedding embedding) throws IOException {
        writer.addDocument(Documents.of(memory, embedding));
    }

    /** Their words stay in old files until those are merged. Only building a new index is sure to leave no trace. */
    public void delete(Collection<String> ids) throws IOException {
        writer.deleteDocuments(ids.stream().map(Documents::byId).toArray(Term[]::new));
    }

    /** Gives memories their vectors, passing over any that have been deleted in the meantime. It also refreshes. */
    public void embed(Map<String, Embedding> embeddings) throws IOException {
        refresh();
        for (Map.Entry<String, Embedding> each : embeddings.entrySet()) {
            Term id = Documents.byId(each.getKey());
            for (IndexedMemory memory : find(new TermQuery(id), 1)) {
                writer.updateDocument(id, Documents.of(memory, each.getValue()));
            }
        }
        refresh();
    }

    /** Some of the memories that have not been put to this model, the latest first. */
    public List<IndexedMemory> unembedded(String model, int limit) throws IOException {
        return find(
                new BooleanQuery.Builder()
                        .add(new MatchAllDocsQuery(), Occur.FILTER)
                        .add(new TermQuery(Documents.byModel(model)), Occur.MUST_NOT)
                        .build(),
                limit);
    }

    /** How many memories have not been put to this model. */
    public int backlog(String model) throws IOException {
        return read(searcher ->
                searcher.getIndexReader().numDocs() - searcher.count(new TermQuery(Documents.byModel(model))));
    }

    /** Whether any memory has been put to this model. It costs the same however many have. */
    public boolean knows(String model) throws IOException {
        return read(searcher -> searcher.getIndexReader().docFreq(Documents.byModel(model)) > 0);
    }

    /** The ids of the memories that answer the query: best first, or newest first if it has no text. */
    public List<String> search(IndexQuery query) throws IOException {
        return read(searcher -> new Search(searcher, query).run());
    }

    /** For each memory, a digest of all but its vector. */
    public Map<String, Long> digests() throws IOException {
        return read(searcher -> IndexDigests.of(searcher.getIndexReader()));
    }

    public void refresh() throws IOException {
        searchers.maybeRefreshBlocking();
    }

    boolean hasUncommittedChanges() {
        return writer.hasUncommittedChanges();
    }

    /** Makes the changes so far durable, as covering the log up to this position. */
    public void commit(long position) throws IOException {
        writer.setLiveCommitData(IndexFolder.bookmark(log, position));
        writer.commit();
    }

    /** Drops the changes since the last commit. */
    @Override
    public void close() throws IOException {
        IOUtils.close(searchers, writer, directory);
    }

    private List<IndexedMemory> find(Query query, int limit) throws IOException {
        return read(searcher -> {
            StoredFields stored = searcher.storedFields();
            List<IndexedMemory> found = new ArrayList<>();
            for (ScoreDoc hit : searcher.search(query, limit, LAST_ADDED_FIRST).scoreDocs) {
                found.add(Documents.memoryOf(stored.document(hit.doc)));
            }
            return found;
        });
    }

    private <T> T read(IOFunction<IndexSearcher, T> reading) throws IOException {
        IndexSearcher searcher = searchers.acquire();
        try {
            return reading.apply(searcher);
        } finally {
            searchers.release(searcher);
        }
    }
}
