package io.memoryledger.engine.index;

import io.memoryledger.api.LedgerException;
import io.memoryledger.projections.recall.IndexFollower;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongConsumer;
import org.apache.lucene.util.IOConsumer;
import org.apache.lucene.util.IOSupplier;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * One tenant's index on this node, opened when it is needed. After any failure it is closed, and opening it again
 * verifies its files and rebuilds them if they are damaged.
 */
final class TenantIndex {
    private final IOSupplier<IndexFollower> opening;
    final ReentrantLock changing = new ReentrantLock();
    private volatile @Nullable IndexFollower open;
    private volatile boolean built;
    private volatile long visible;
    private volatile long followed;
    private volatile boolean stopped;

    TenantIndex(IOSupplier<IndexFollower> opening) {
        this.opening = opening;
    }

    /** Empty while it is closed, and until it has first caught up. */
    Optional<IndexFollower> searchable() {
        IndexFollower follower = open;
        return built ? Optional.ofNullable(follower) : Optional.empty();
    }

    boolean isOpen() {
        return open != null;
    }

    /** Whether a search sees this many events. */
    boolean covers(long head) {
        return built && visible >= head;
    }

    /** How many events it has taken in, whether or not searches see them yet. */
    long followed() {
        return followed;
    }

    /** How many events a search sees. */
    long visible() {
        return visible;
    }

    /** Makes the next search catch up first, which checks that the log still has what the index followed. */
    void requireCatchUp() {
        built = false;
    }

    boolean mayHoldErasedText() {
        return searchable().filter(IndexFollower::mayHoldErasedText).isPresent();
    }

    /**
     * Opens it if need be, and follows the log to its present head.
     *
     * @param show whether searches must see that now, which costs a flush
     */
    void catchUp(boolean show, Runnable onProgress) {
        changing.lock();
        try {
            stopIfAsked();
            if (open == null) {
                open = opening.get();
            }
            change(follower -> {
                LongConsumer progress = position -> {
                    followed = position;
                    onProgress.run();
                    stopIfAsked();
                };
                if (built && !show) {
                    follower.followWithoutRefresh(follower.head(), progress);
                    return;
                }
                follower.followTo(follower.head(), progress);
                followed = follower.position();
                visible = followed;
                built = true;
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            changing.unlock();
        }
    }

    /** Does nothing while it is closed. */
    void change(IOConsumer<IndexFollower> change) {
        changing.lock();
        try {
            IndexFollower follower = open;
            if (follower != null) {
                change.accept(follower);
            }
        } catch (IOException e) {
            discard(open);
            throw new UncheckedIOException(e);
        } catch (CancellationException betweenPages) {
            throw betweenPages;
        } catch (LedgerException refusal) {
            discard(open);
            throw refusal;
        } catch (RuntimeException | Error e) {
            // Half a page may have been applied. InternalError is how the JVM reports a mapped file that was cut short.
            discard(open);
            throw new IllegalStateException("the search index failed", e);
        } finally {
            changing.unlock();
        }
    }

    /** Skips its turn rather than wait behind a rebuild. */
    void changeUnlessBusy(IOConsumer<IndexFollower> change) {
        if (changing.tryLock()) {
            try {
                change(change);
            } finally {
                changing.unlock();
            }
        }
    }

    /** Closes this follower without committing, unless it has been replaced already. */
    void discard(@Nullable IndexFollower follower) {
        if (follower != open) {
            return;
        }
        changing.lock();
        try {
            if (follower == open) {
                built = false;
                open = null;
                IOUtils.closeWhileHandlingException(follower);
            }
        } finally {
            changing.unlock();
        }
    }

    void closeUncommitted() {
        discard(open);
    }

    /** Also waits for an opening that is under way. */
    void closeForGood() {
        stopFollowing();
        changing.lock();
        try {
            closeUncommitted();
        } finally {
            changing.unlock();
        }
    }

    /** Ends a catch-up at its next page, and never opens again. */
    void stopFollowing() {
        stopped = true;
    }

    private void stopIfAsked() {
        if (stopped) {
            throw new CancellationException("the server is stopping");
        }
    }
}
