package io.memoryledger.engine.index;

import io.memoryledger.projections.recall.IndexFollower;
import java.time.Duration;
import java.util.Collection;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The background work: following the log, removing erased words, committing and closing indexes, and working off the embedding backlog. */
final class IndexMaintenance {
    private static final Logger LOG = LoggerFactory.getLogger(IndexMaintenance.class);
    private static final Duration TICK = Duration.ofMillis(250);

    /** After a crash, the events of this much time are followed again. */
    private static final Duration COMMIT_EVERY = Duration.ofSeconds(30);

    private final Collection<TenantRecall> tenants;
    private final EmbeddingBacklog backlog;
    private final Consumer<TenantRecall> onClosed;
    private final CountDownLatch stopped = new CountDownLatch(1);
    private final Semaphore newMemories = new Semaphore(0);
    private volatile long lastRequestAt = System.nanoTime();
    private long committedAt = System.nanoTime();

    /** Takes a live view of the tenants, and whom to tell when one has left memory. */
    IndexMaintenance(Collection<TenantRecall> tenants, EmbeddingBacklog backlog, Consumer<TenantRecall> onClosed) {
        this.tenants = tenants;
        this.backlog = backlog;
        this.onClosed = onClosed;
    }

    void noteRequest() {
        lastRequestAt = System.nanoTime();
    }

    void noteFollowed() {
        if (newMemories.availablePermits() == 0) {
            newMemories.release();
        }
    }

    void stop() {
        stopped.countDown();
        newMemories.release();
    }

    void keepIndexes() {
        while (pause(TICK.toNanos())) {
            boolean commit = System.nanoTime() - committedAt > COMMIT_EVERY.toNanos();
            committedAt = commit ? System.nanoTime() : committedAt;
            tenants.forEach(tenant -> attempt(() -> {
                keep(tenant, commit);
                return true;
            }));
        }
    }

    /** An index stays open for as long as its tenant's state stays in memory, and until its erased words are gone. */
    private void keep(TenantRecall tenant, boolean commit) {
        TenantIndex index = tenant.index();
        if (tenant.wantsFollowing()) {
            followForAWhile(tenant);
        } else {
            tenant.recent().clear();
        }
        if (index.mayHoldErasedText()) {
            index.changeUnlessBusy(IndexFollower::removeErasedText);
        }
        boolean close = !tenant.tenant().loaded() && !index.mayHoldErasedText();
        if (index.isOpen() && (commit || close)) {
            index.changeUnlessBusy(follower -> {
                tenant.save(follower, backlog);
                if (close) {
                    index.discard(follower);
                }
            });
        }
        if (close && !index.isOpen() && tenant.takeLoadedSinceCheck()) {
            onClosed.accept(tenant);
        }
    }

    /** One batch for each tenant in turn. While requests keep coming, it pauses for as long as it works. */
    void embed() {
        while (running()) {
            boolean worked = false;
            for (TenantRecall tenant : tenants) {
                long start = System.nanoTime();
                if (attempt(() -> backlog.embedSome(tenant))) {
                    worked = true;
                    if (lastRequestAt - start > 0) {
                        pause(Math.min(TICK.toNanos(), System.nanoTime() - start));
                    }
                }
            }
            if (!worked) {
                awaitNewMemories();
            }
        }
    }

    /** A long catch-up goes on by itself while the other tenants have their turn. */
    private static void followForAWhile(TenantRecall tenant) {
        tenant.followUnasked()
                .exceptionally(failure -> null)
                .completeOnTimeout(null, TICK.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    private boolean attempt(BooleanSupplier work) {
        try {
            return running() && work.getAsBoolean();
        } catch (RuntimeException | InternalError e) {
            LOG.warn(
                    "Background work on a search index failed, and will be tried again: {}",
                    e.getClass().getName());
            pause(Duration.ofSeconds(1).toNanos());
            return false;
        }
    }

    private boolean running() {
        return stopped.getCount() > 0;
    }

    /** Answers whether it is still running. */
    private boolean pause(long nanos) {
        try {
            return !stopped.await(nanos, TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            stop();
            return false;
        }
    }

    private void awaitNewMemories() {
        try {
            // It also wakes by the clock, to try a failed embedder again.
            if (newMemories.tryAcquire(1, TimeUnit.SECONDS)) {
                newMemories.drainPermits();
            }
        } catch (InterruptedException e) {
            stop();
        }
    }
}
