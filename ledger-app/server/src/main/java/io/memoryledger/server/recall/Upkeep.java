package io.memoryledger.server.recall;

import io.memoryledger.projections.recall.IndexFollower;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The background work: following, sweeping, committing and closing indexes, and working off the embedding backlog. */
final class Upkeep {
    private static final Logger LOG = LoggerFactory.getLogger(Upkeep.class);
    private static final Duration TICK = Duration.ofMillis(250);

    /** After a crash, the events of this much time are followed again. */
    private static final Duration COMMIT_EVERY = Duration.ofSeconds(30);

    private static final Duration LONGEST_WATCH_REST = Duration.ofMinutes(1);

    private final Collection<TenantRecall> tenants;
    private final CountDownLatch stopped = new CountDownLatch(1);
    private final Semaphore newMemories = new Semaphore(0);
    private volatile long lastRequestAt = System.nanoTime();
    private long committedAt = System.nanoTime();

    /** Takes a live view of the tenants. */
    Upkeep(Collection<TenantRecall> tenants) {
        this.tenants = tenants;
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

    /** Verifies each index, and builds those that are missing or damaged, one after another. */
    void openAll(List<TenantRecall> all) {
        for (TenantRecall tenant : all) {
            if (running()) {
                // A failure is logged where it happens, and must not keep the other tenants waiting.
                tenant.follow().exceptionally(failure -> null).join();
            }
        }
    }

    void keepIndexes(Predicate<TenantRecall> hasBacklog) {
        while (rest(TICK.toNanos())) {
            boolean commit = System.nanoTime() - committedAt > COMMIT_EVERY.toNanos();
            committedAt = commit ? System.nanoTime() : committedAt;
            for (TenantRecall tenant : tenants) {
                attempt(() -> {
                    if (tenant.wantsFollowing()) {
                        followForAWhile(tenant);
                    }
                    if (tenant.index().isUnswept()) {
                        tenant.index().changeUnlessBusy(IndexFollower::sweep);
                    }
                    boolean close = tenant.index().isOpen()
                            && !tenant.inUse()
                            && !tenant.index().isUnswept()
                            && !hasBacklog.test(tenant);
                    if (commit || close) {
                        tenant.index().commitUnlessBusy(close);
                    }
                    return true;
                });
            }
        }
    }

    /** With many tenants the rounds get further apart, so that they take little of the time. */
    void watchForErasures(Supplier<Duration> leastRest) {
        long endedAt = System.nanoTime();
        long took = 0;
        while (rest(TICK.toNanos())) {
            long start = System.nanoTime();
            if (start - endedAt
                    > Math.max(leastRest.get().toNanos(), Math.min(20 * took, LONGEST_WATCH_REST.toNanos()))) {
                tenants.stream().takeWhile(tenant -> running()).forEach(Upkeep::lookForErasures);
                endedAt = System.nanoTime();
                took = endedAt - start;
            }
        }
    }

    private static void lookForErasures(TenantRecall tenant) {
        try {
            tenant.lookForErasures();
        } catch (RuntimeException e) {
            // Calls and the health check report a database that is down or a damaged log; the next round tries again.
            LOG.debug("Cannot look for erasures: {}", e.getClass().getName());
        }
    }

    /** One batch for each tenant in turn. While requests keep coming, it rests for as long as it works. */
    void embed(Backlog backlog) {
        while (running()) {
            boolean worked = false;
            for (TenantRecall tenant : tenants) {
                long start = System.nanoTime();
                if (attempt(() -> backlog.work(tenant))) {
                    worked = true;
                    if (lastRequestAt - start > 0) {
                        rest(Math.min(TICK.toNanos(), System.nanoTime() - start));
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
            rest(Duration.ofSeconds(1).toNanos());
            return false;
        }
    }

    private boolean running() {
        return stopped.getCount() > 0;
    }

    /** Answers whether it is still running. */
    private boolean rest(long nanos) {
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
