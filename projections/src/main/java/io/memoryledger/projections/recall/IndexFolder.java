package io.memoryledger.projections.recall;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.LogByteSizeMergePolicy;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.NRTCachingDirectory;
import org.apache.lucene.util.IOUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An index's files, and the bookmark in each commit that says how much of which log they cover. */
final class IndexFolder {
    private static final Logger LOG = LoggerFactory.getLogger(IndexFolder.class);
    private static final String FORMAT = "format";
    private static final String SOURCE = "log";
    private static final String POSITION = "position";

    private IndexFolder() {}

    /** A recall after a write flushes a tiny segment, which stays in memory until it is merged or committed. */
    static Directory open(Path folder) throws IOException {
        return new NRTCachingDirectory(FSDirectory.open(folder), 1, 4);
    }

    /** How far the files have followed this log. Files that cannot be relied on are deleted, and that is 0. */
    static long verifiedPosition(Directory directory, String log, long head) throws IOException {
        try {
            if (DirectoryReader.indexExists(directory)) {
                return readPosition(directory, log, head);
            }
        } catch (IOException | RuntimeException e) {
            LOG.warn("A search index will be rebuilt from the events: {}", e.toString());
        }
        IOUtils.deleteFilesIgnoringExceptions(directory, directory.listAll());
        return 0;
    }

    private static long readPosition(Directory directory, String log, long head) throws IOException {
        try (DirectoryReader reader = DirectoryReader.open(directory)) {
            Map<String, String> bookmark = reader.getIndexCommit().getUserData();
            if (!Documents.FORMAT.equals(bookmark.get(FORMAT)) || !log.equals(bookmark.get(SOURCE))) {
                throw new IOException("it is in another format, or was built from another log");
            }
            long position = Long.parseLong(bookmark.get(POSITION));
            if (position > head) {
                throw new IOException("it holds events that the database does not");
            }
            for (LeafReaderContext leaf : reader.leaves()) {
                leaf.reader().checkIntegrity();
            }
            return position;
        }
    }

    static Iterable<Map.Entry<String, String>> bookmark(String log, long position) {
        return Map.of(FORMAT, Documents.FORMAT, SOURCE, log, POSITION, Long.toString(position))
                .entrySet();
    }

    static IndexWriter writer(Directory directory) throws IOException {
        // Merging only neighbours keeps documents in the order of writing, which searches use to skip old ones.
        LogByteSizeMergePolicy merges = new LogByteSizeMergePolicy();
        merges.setMinMergeMB(0.05);
        merges.setNoCFSRatio(1);
        IndexWriterConfig config = new IndexWriterConfig()
                .setSimilarity(WordSearch.SIMILARITY)
                .setMergePolicy(merges)
                .setCommitOnClose(false)
                .setMaxFullFlushMergeWaitMillis(0);
        return new IndexWriter(directory, config);
    }
}
