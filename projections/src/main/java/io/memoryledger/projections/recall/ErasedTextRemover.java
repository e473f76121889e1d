package io.memoryledger.projections.recall;

import io.memoryledger.core.view.TenantReader;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** Takes the words and vectors of erased memories out of an index's files, by rewriting the segments that have any. */
final class ErasedTextRemover {
    /** More would fill Lucene's queue of merges, and then following the log would wait. */
    private static final int AT_ONCE = 2;

    /** Keeps a stream of erasures from rewriting a large segment without a pause. */
    private static final long BYTES_PER_MILLISECOND = 5_000;

    private final RecallIndex index;
    private final TenantReader reader;
    private long pausedUntil = System.nanoTime();

    ErasedTextRemover(RecallIndex index, TenantReader reader) {
        this.index = index;
        this.reader = reader;
    }

    /** Starts the next rewrites, which go on in the background. Answers whether none is needed any more. */
    boolean step() throws IOException {
        if (System.nanoTime() - pausedUntil < 0) {
            return false;
        }
        index.refresh();
        List<DeletedDocuments> all = index.deletedDocuments();
        List<DeletedDocuments> next = all.isEmpty()
                ? all
                : reader.read(view -> all.stream()
                        .filter(segment -> segment.deleted()
                                .intStream()
                                .anyMatch(ordinal -> view.state().item(ordinal).erased()))
                        .sorted(Comparator.comparingLong(DeletedDocuments::bytes))
                        .limit(AT_ONCE)
                        .toList());
        if (next.isEmpty()) {
            return true;
        }
        index.rewrite(next.stream().map(DeletedDocuments::segment).collect(Collectors.toSet()));
        long bytes = next.stream().mapToLong(DeletedDocuments::bytes).sum();
        pausedUntil = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(bytes / BYTES_PER_MILLISECOND);
        return false;
    }
}
