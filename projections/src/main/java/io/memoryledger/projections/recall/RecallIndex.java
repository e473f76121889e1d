package io.memoryledger.projections.recall;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexFileNames;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.SegmentReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.SearcherFactory;
import org.apache.lucene.search.SearcherManager;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.IOFunction;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * One tenant's search index. One thread at a time changes it, while any number search it. A search sees the changes
 * made before the last {@link #refresh}, and a restart those before the last {@link #commit}.
 */
public final class RecallIndex implements Closeable {
    static {
        // The ledger's limits bound a query's words and tags, and together they can exceed Lucene's default.
        IndexSearcher.setMaxClauseCount(Integer.MAX_VALUE);
    }

    private final WatchedDirectory files;
    private final Directory directory;
    private final Optional<IndexPosition> openedAt;
    private final NeighbourMergePolicy merges = new NeighbourMergePolicy();
    private final Unembedded unembedded = new Unembedded();
    private final IndexWriter writer;
    private final SearcherManager searchers;

    private RecallIndex(WatchedDirectory files, Predicate<IndexPosition> isInTheLog) throws IOException {
        this.files = files;
        directory = IndexFolder.cached(files);
        openedAt = IndexFolder.verify(directory, isInTheLog);
        writer = IndexFolder.writer(directory, merges);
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

    /** One that is missing, damaged, in another format or built from other events starts again, empty. */
    static RecallIndex open(Path folder, Predicate<IndexPosition> isInTheLog) throws IOException {
        WatchedDirectory files = new WatchedDirectory(folder);
        try {
            return new RecallIndex(files, isInTheLog);
        } catch (IOException | RuntimeException e) {
            IOUtils.closeWhileHandlingException(files);
            throw e;
        }
    }

    /** What was committed when it was opened. */
    Optional<IndexPosition> openedAt() {
        return openedAt;
    }

    void add(IndexedMemory memory, @Nullable Embedding embedding) throws IOException {
        writer.addDocument(Documents.of(memory, embedding));
    }

    void replace(IndexedMemory memory, @Nullable Embedding embedding) throws IOException {
        writer.updateDocument(Documents.byId(memory.id()), Documents.of(memory, embedding));
    }

    /** They leave {@link #deletedDocuments} until their segments are merged or rewritten. */
    void delete(Collection<String> ids) throws IOException {
        writer.deleteDocuments(ids.stream().map(Documents::byId).toArray(Term[]::new));
    }

    List<DeletedDocuments> deletedDocuments() throws IOException {
        return read(searcher -> DeletedDocuments.in(searcher.getIndexReader()));
    }

    /** The segments that have any file. */
    Set<String> storedSegments() throws IOException {
        return Stream.of(directory.listAll())
                .filter(IndexFileNames.CODEC_FILE_PATTERN.asMatchPredicate())
                .map(IndexFileNames::parseSegmentName)
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** The segments that a search sees. */
    Set<String> searchedSegments() throws IOException {
        return read(searcher -> searcher.getIndexReader().leaves().stream()
                .map(leaf -> ((SegmentReader) leaf.reader()).getSegmentName())
                .collect(Collectors.toSet()));
    }

    /** Goes on in the background. The old files are deleted by the first refresh and commit after that. */
    void rewrite(Set<String> segments) throws IOException {
        merges.choose(segments);
        writer.forceMergeDeletes(false);
    }

    /** Some of the memories that have not been put to this model, the latest first: each one's sequence, by its id. */
    public Map<String, Long> unembedded(String model, int limit) throws IOException {
        return read(searcher -> Unembedded.some(searcher, model, limit));
    }

    /** The same among this many of the subject's last written memories, and as many of the workspace's. */
    public Map<String, Long> unembeddedAmongLatest(String model, String subject, int latest) throws IOException {
        return read(searcher -> unembedded.count(searcher, model) == 0
                ? Map.of()
                : Unembedded.amongLatest(searcher, model, subject, latest));
    }

    /** The ordinals of the memories with this tag, of every subject and in any status. */
    public IntStream tagged(String tag) throws IOException {
        return read(searcher -> {
            IntStream.Builder found = IntStream.builder();
            for (LeafReaderContext leaf : searcher.getIndexReader().leaves()) {
                PostingsEnum docs = leaf.reader().postings(Documents.byTag(tag));
                Bits live = leaf.reader().getLiveDocs();
                NumericDocValues ordinals = DocValues.getNumeric(leaf.reader(), Documents.ORDINAL);
                while (docs != null && docs.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
                    if ((live == null || live.get(docs.docID())) && ordinals.advanceExact(docs.docID())) {
                        found.add((int) ordinals.longValue());
                    }
                }
            }
            return found.build();
        });
    }

    /** How many memories have not been put to this model. */
    public int backlog(String model) throws IOException {
        return read(searcher -> unembedded.count(searcher, model));
    }

    /** Whether any memory has been put to this model. It costs the same however many have. */
    public boolean knows(String model) throws IOException {
        return read(searcher -> searcher.getIndexReader().docFreq(Documents.byModel(model)) > 0);
    }

    /** The memories that answer the query: best first, or newest first if it has no text. */
    List<RankedMemory> search(IndexQuery query) throws IOException {
        // Before, because reading a damaged file can do anything; after, because the damage can come meanwhile.
        checkFiles();
        List<RankedMemory> results = read(searcher -> new IndexSearch(searcher, query).run());
        checkFiles();
        return results;
    }

    /** Fails if a file has changed since it was opened. */
    void checkFiles() throws IOException {
        files.checkUnchanged();
    }

    /** For each memory, a digest of all but its vector. */
    public Map<String, Long> digests() throws IOException {
        return read(searcher -> IndexDigests.of(searcher.getIndexReader()));
    }

    void refresh() throws IOException {
        searchers.maybeRefreshBlocking();
    }

    boolean hasUncommittedChanges() {
        return writer.hasUncommittedChanges();
    }

    /** Makes the changes so far durable, as covering the log up to this position. */
    void commit(IndexPosition indexPosition) throws IOException {
        writer.setLiveCommitData(IndexFolder.toSave(indexPosition).entrySet());
        writer.commit();
    }

    /** Drops the changes since the last commit. */
    @Override
    public void close() throws IOException {
        IOUtils.close(searchers, writer, directory);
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
