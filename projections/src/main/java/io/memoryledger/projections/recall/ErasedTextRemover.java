package io.memoryledger.projections.recall;

import io.memoryledger.core.view.TenantReader;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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
    private final Set<String> awaited = new HashSet<>();
    private long passFrom = -1;
    private long earlierPassFrom = -1;
    private long cleanUpTo = -1;
    private long pausedUntil = System.nanoTime();

    ErasedTextRemover(RecallIndex index, TenantReader reader) {
        this.index = index;
        this.reader = reader;
    }

    /** Up to which size of the log no file has erased words, or -1. */
    long cleanUpTo() {
        return cleanUpTo;
    }

    /**
     * Looks at the files, and starts the next rewrites, which go on in the background.
     *
     * @param position how many events the index has followed
     * @return whether it has looked, so that a commit may now free old files
     */
    boolean step(long position) throws IOException {
        if (System.nanoTime() - pausedUntil < 0) {
            return false;
        }
        // A segment that searches do not see may be kept by a merge, an older search or the last commit.
        Set<String> suspects = index.storedSegments();
        index.refresh();
        suspects.removeAll(index.searchedSegments());
        List<DeletedDocuments> dirty = withErasedDocuments();
        dirty.forEach(segment -> suspects.add(segment.segment()));
        advance(position, suspects);
        rewrite(dirty.stream()
                .filter(segment -> awaited.contains(segment.segment()))
                .sorted(Comparator.comparingLong(DeletedDocuments::bytes))
                .limit(AT_ONCE)
                .toList());
        return true;
    }

    /**
     * A pass ends when the segments that were suspect at its start no longer are. A merge that was under way then can
     * carry erased documents into a new segment, so it takes two passes. Further erasures hold neither of them up.
     */
    private void advance(long position, Set<String> suspects) {
        awaited.retainAll(suspects);
        if (awaited.isEmpty()) {
            cleanUpTo = suspects.isEmpty() ? position : Math.max(cleanUpTo, earlierPassFrom);
            earlierPassFrom = passFrom;
            passFrom = position;
            awaited.addAll(suspects);
        }
    }

    private List<DeletedDocuments> withErasedDocuments() throws IOException {
        List<DeletedDocuments> all = index.deletedDocuments();
        return all.isEmpty()
                ? all
                : reader.read(view -> all.stream()
                        .filter(segment -> segment.deleted()
                                .intStream()
                                .anyMatch(ordinal -> view.state().item(ordinal).erased()))
                        .toList());
    }

    private void rewrite(List<DeletedDocuments> next) throws IOException {
        if (!next.isEmpty()) {
            index.rewrite(next.stream().map(DeletedDocuments::segment).collect(Collectors.toSet()));
            long bytes = next.stream().mapToLong(DeletedDocuments::bytes).sum();
            pausedUntil = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(bytes / BYTES_PER_MILLISECOND);
        }
    }
}
