package io.memoryledger.projections.recall;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.NRTCachingDirectory;
import org.apache.lucene.util.IOUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An index's files, and the position in each commit that says how much of which log they cover. */
final class IndexFolder {
    private static final Logger LOG = LoggerFactory.getLogger(IndexFolder.class);
    private static final String FORMAT = "format";
    private static final String SOURCE = "log";
    private static final String POSITION = "position";
    private static final String LAST_EVENT = "lastEvent";
    private static final int CACHED_SEGMENT_MEGABYTES = 1;
    private static final int CACHED_MEGABYTES = 4;

    private IndexFolder() {}

    /** A recall after a write flushes a tiny segment, which stays in memory until it is merged or committed. */
    static Directory cached(Directory files) {
        return new NRTCachingDirectory(files, CACHED_SEGMENT_MEGABYTES, CACHED_MEGABYTES) {
            /** Lucene gives no size for the files of stored fields, which are empty here, or for lists of deletions. */
            @Override
            protected boolean doCacheWrite(String name, IOContext context) {
                return context.context == IOContext.Context.DEFAULT
                        ? ramBytesUsed() < CACHED_MEGABYTES << 20
                        : super.doCacheWrite(name, context);
            }
        };
    }

    /** How far the files have followed the log. Those that cannot be relied on are deleted. */
    static Optional<IndexPosition> verify(Directory directory, Predicate<IndexPosition> isInTheLog) throws IOException {
        Optional<IndexPosition> indexPosition = Optional.empty();
        try {
            if (DirectoryReader.indexExists(directory)) {
                indexPosition = Optional.of(readIntact(directory));
            }
        } catch (IOException | RuntimeException e) {
            LOG.warn("A search index will be rebuilt from the events: {}", e.toString());
        }
        if (indexPosition.isPresent()) {
            if (isInTheLog.test(indexPosition.get())) {
                return indexPosition;
            }
            LOG.warn("A search index will be rebuilt: it followed events that the database does not have");
        }
        IOUtils.deleteFilesIgnoringExceptions(directory, directory.listAll());
        return Optional.empty();
    }

    private static IndexPosition readIntact(Directory directory) throws IOException {
        try (DirectoryReader reader = DirectoryReader.open(directory)) {
            Map<String, String> saved = reader.getIndexCommit().getUserData();
            if (!Documents.FORMAT.equals(saved.get(FORMAT))) {
                throw new IOException("it is in another format");
            }
            for (LeafReaderContext leaf : reader.leaves()) {
                leaf.reader().checkIntegrity();
            }
            return new IndexPosition(
                    requireNonNull(saved.get(SOURCE)),
                    Long.parseLong(saved.get(POSITION)),
                    requireNonNull(saved.get(LAST_EVENT)));
        }
    }

    /** Such an index is never searched, but built again. One that cannot be read is damaged instead. */
    static boolean isInAnotherFormat(Directory directory) {
        try {
            return !Documents.FORMAT.equals(
                    SegmentInfos.readLatestCommit(directory).getUserData().get(FORMAT));
        } catch (IOException | IllegalArgumentException damaged) {
            return false;
        }
    }

    static Map<String, String> toSave(IndexPosition indexPosition) {
        return Map.of(
                FORMAT,
                Documents.FORMAT,
                SOURCE,
                indexPosition.log(),
                POSITION,
                Long.toString(indexPosition.position()),
                LAST_EVENT,
                indexPosition.lastEvent());
    }

    static IndexWriter writer(Directory directory, NeighbourMergePolicy merges) throws IOException {
        IndexWriterConfig config = new IndexWriterConfig()
                .setSimilarity(WordSearch.SIMILARITY)
                .setMergePolicy(merges)
                .setCommitOnClose(false)
                .setMaxFullFlushMergeWaitMillis(0);
        return new IndexWriter(directory, config);
    }
}
