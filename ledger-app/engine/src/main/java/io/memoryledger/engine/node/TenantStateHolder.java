package io.memoryledger.engine.node;

import io.memoryledger.api.LedgerException;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.engine.store.EventTable;
import io.memoryledger.engine.store.Head;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Brings one tenant's state into memory, guards it there, and lets it go. */
final class TenantStateHolder {
    private static final Logger LOG = LoggerFactory.getLogger(TenantStateHolder.class);
    private static final long SLOW_LOAD_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final NodeParts parts;
    private final EventTable log;
    private final Consumer<TenantState> admit;
    private final Runnable onLoad;

    /** Fair, or a stream of commits would keep readers out. */
    private final ReentrantReadWriteLock lock = new ReentrantReadWriteLock(true);

    /** Set once the witness has admitted it. Until then, only the loading thread has it, as {@link #loading}. */
    private volatile @Nullable LiveState live;

    private @Nullable LiveState loading;
    private @Nullable LedgerException refusal;
    private long refusedUntil;
    private volatile boolean deleted;

    TenantStateHolder(NodeParts parts, EventTable log, Consumer<TenantState> admit, Runnable onLoad) {
        this.parts = parts;
        this.log = log;
        this.admit = admit;
        this.onLoad = onLoad;
    }

    boolean loaded() {
        return live != null;
    }

    /** About how much of the heap the state takes. */
    long bytes() {
        LiveState present = live;
        return present == null ? 0 : present.state().heapBytes();
    }

    boolean heldByThisThread() {
        return lock.getReadHoldCount() > 0 || lock.isWriteLockedByCurrentThread();
    }

    /** For the parts of it that need no lock. */
    LiveState unlocked() {
        return load(size -> {});
    }

    LiveState load(LongConsumer progress) {
        LiveState present = live;
        return present != null ? present : holding(lock.writeLock(), () -> loadLocked(progress));
    }

    <T> T read(Function<LiveState, T> question) {
        lock.readLock().lock();
        try {
            LiveState present = live;
            if (present != null) {
                return question.apply(present);
            }
        } finally {
            lock.readLock().unlock();
        }
        return holding(lock.writeLock(), () -> question.apply(loadLocked(size -> {})));
    }

    /** Keeps readers out during a change. If it fails, the state may be ahead of the database, and is dropped. */
    <T> T change(Function<LiveState, T> change) {
        return holding(lock.writeLock(), () -> {
            LiveState present = loadLocked(size -> {});
            boolean done = false;
            try {
                T result = change.apply(present);
                present.snapshotIfDue(
                        parts.snapshots(),
                        log.tenant(),
                        parts.settings().tuning().snapshotEvery());
                done = true;
                return result;
            } finally {
                if (!done) {
                    live = null;
                }
            }
        });
    }

    /**
     * Takes in what other nodes have appended, and says whether there was any.
     *
     * @param stored the same log, through the caller's transaction if it has one
     */
    boolean catchUp(EventTable stored) {
        Head known = unlocked().head();
        List<byte[]> next = stored.nextAfter(known).orElse(null);
        if (next == null) {
            LOG.error(
                    "The database has lost events of tenant number {} that this node had read",
                    log.tenant().number());
            holding(lock.writeLock(), () -> live = null);
            unlocked();
        } else if (!next.isEmpty()) {
            change(present -> {
                // Another thread may have caught up meanwhile.
                if (next.size() < EventTable.LOOK_AHEAD && present.head().equals(known)) {
                    next.forEach(leaf ->
                            present.fold(EventTable.following(log.tenant().id(), present.head(), leaf)));
                } else {
                    present.catchUp(stored, size -> {});
                }
                return present;
            });
        }
        return next == null || !next.isEmpty();
    }

    /** Lets the state go, once its snapshot is written. */
    void unload() {
        holding(lock.writeLock(), () -> {
            LiveState present = live;
            if (present != null) {
                present.snapshot(parts.snapshots(), log.tenant());
                // Loading again before then would hold two copies of a large state.
                present.snapshotWritten().join();
            }
            live = null;
            return log;
        });
    }

    /** Runs the deletion between commits, and if it succeeds lets the state go for good. */
    void delete(Runnable deletion) {
        holding(lock.writeLock(), () -> {
            deletion.run();
            deleted = true;
            live = null;
            return log;
        });
    }

    boolean deleted() {
        return deleted;
    }

    private LiveState loadLocked(LongConsumer progress) {
        if (deleted) {
            throw log.tenant().deletedRefusal();
        }
        LiveState present = live != null ? live : loading;
        if (present != null) {
            return present;
        }
        long start = System.nanoTime();
        if (refusal != null && start - refusedUntil < 0) {
            throw refusal;
        }
        try {
            // A commit whose sync failed is visible without being durable, and its retry will append nothing.
            parts.database().sync();
            LiveState fresh = new LiveState(parts.snapshots().read(log));
            fresh.catchUp(log, progress);
            loading = fresh;
            admit.accept(fresh.state());
            fresh.snapshotIfDue(
                    parts.snapshots(), log.tenant(), parts.settings().tuning().snapshotEvery());
            live = fresh;
            parts.meters().loadedTenant();
            onLoad.run();
            return fresh;
        } catch (LedgerException e) {
            LOG.error("Tenant number {}: {}", log.tenant().number(), e.detail());
            // Its callers must not keep the node busy with one long replay after another.
            long took = System.nanoTime() - start;
            refusal = took > SLOW_LOAD_NANOS ? e : null;
            refusedUntil = start + 5 * took;
            throw e;
        } finally {
            loading = null;
        }
    }

    private static <T> T holding(Lock held, Supplier<T> work) {
        held.lock();
        try {
            return work.get();
        } finally {
            held.unlock();
        }
    }
}
