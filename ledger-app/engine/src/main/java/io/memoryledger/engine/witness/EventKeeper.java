package io.memoryledger.engine.witness;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.engine.store.EventTable;
import io.memoryledger.engine.store.StoredEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeUnit;

/**
 * Gives one tenant's events to the witness, with no gap, whichever node committed them. The first caller who has to
 * wait writes for all the others, while the tenant's next commit goes ahead.
 */
final class EventKeeper {
    private static final int WAIT_SECONDS = 60;

    private final EventFiles files;
    private final EventFiles.LeafSource database;

    /** This node's own commits, by their first sequences. They are kept as committed, whatever the rows say by then. */
    private final ConcurrentNavigableMap<Long, List<StoredEvent>> commits = new ConcurrentSkipListMap<>();

    private long committed;
    private long kept;
    private long vouchedFor;
    private boolean writing;
    private boolean closed;

    EventKeeper(TenantFolder folder, EventTable log) {
        files = new EventFiles(folder);
        database = EventFiles.LeafSource.of(log);
    }

    synchronized void noteCommitted(List<StoredEvent> events) {
        if (!events.isEmpty()) {
            long first = events.get(0).recorded().sequence();
            commits.put(first, events);
            committed = Math.max(committed, first + events.size());
        }
    }

    /** Stops trusting what it wrote. The witness has a checkpoint of this size, and so the events under it. */
    synchronized void restartAt(long size) {
        awaitTurn(Long.MAX_VALUE);
        commits.clear();
        committed = 0;
        kept = size;
        vouchedFor = size;
    }

    /** Skips what other nodes have signed, and goes back if the witness has been put back to an older copy. */
    synchronized void noteCheckpoint(long size) {
        if (size < vouchedFor) {
            restartAt(size);
        }
        vouchedFor = size;
        kept = Math.max(kept, size);
    }

    /** Returns once the first {@code size} events are durable in the witness. A commit must end there. */
    void keep(long size) {
        long from;
        long to;
        synchronized (this) {
            awaitTurn(size);
            if (kept >= size) {
                return;
            }
            if (closed) {
                throw RefusalCode.UNAUTHENTICATED.because("the tenant was deleted");
            }
            writing = true;
            from = kept;
            to = Math.max(size, committed);
        }
        long reached = from;
        try {
            files.append(from, to, this::leaves);
            reached = to;
        } finally {
            endTurn(reached, to);
        }
    }

    synchronized void close() {
        closed = true;
        awaitTurn(Long.MAX_VALUE);
    }

    private synchronized void awaitTurn(long unlessKept) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(WAIT_SECONDS);
        try {
            while (writing && kept < unlessKept) {
                long left = deadline - System.nanoTime();
                if (left <= 0) {
                    throw RefusalCode.UNAVAILABLE.because("the witness's storage does not answer; send the call again");
                }
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw RefusalCode.UNAVAILABLE.because("the call was interrupted, and may yet take effect");
        }
    }

    /** After a failure the commits are read from the database, so that they do not pile up here. */
    private synchronized void endTurn(long reached, long tried) {
        kept = Math.max(kept, reached);
        commits.headMap(tried).clear();
        writing = false;
        notifyAll();
    }

    private List<byte[]> leaves(long from, long to) {
        List<byte[]> leaves = new ArrayList<>();
        for (long next = from; next < to; next = from + leaves.size()) {
            Map.Entry<Long, List<StoredEvent>> own = commits.floorEntry(next);
            if (own != null && next < own.getKey() + own.getValue().size()) {
                own.getValue().stream()
                        .skip(next - own.getKey())
                        .limit(to - next)
                        .forEach(event -> leaves.add(event.leaf()));
            } else {
                leaves.addAll(database.between(next, Math.min(to, requireNonNullElse(commits.higherKey(next), to))));
            }
        }
        return leaves;
    }
}
