package io.memoryledger.engine.index;

import io.memoryledger.engine.support.Failures;
import io.memoryledger.engine.support.Threads;
import io.memoryledger.projections.recall.IndexFollower;
import java.time.Duration;
import java.util.Collection;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finishes erasures and embedding for tenants that are not in memory. Each is loaded only for as long as that takes. */
final class UncalledTenants {
    private static final Logger LOG = LoggerFactory.getLogger(UncalledTenants.class);
    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
    private static final long MINUTE_NANOS = TimeUnit.MINUTES.toNanos(1);

    private final EmbeddingBacklog backlog;

    // Two threads, so that no erasure waits behind a long backlog.
    private final ScheduledThreadPoolExecutor following = oneThread("ledger-uncalled-index");
    private final ScheduledThreadPoolExecutor embedding = oneThread("ledger-uncalled-backlog");
    private final Set<TenantRecall> toEmbed = ConcurrentHashMap.newKeySet();

    UncalledTenants(EmbeddingBacklog backlog) {
        this.backlog = backlog;
    }

    /** It begins late and pauses for most of the time, to leave the machine to the first calls. */
    void checkAll(Supplier<Stream<TenantRecall>> tenants, Duration delay) {
        Runnable checks = () -> {
            try {
                tenants.get().takeWhile(tenant -> !following.isShutdown()).forEach(tenant -> {
                    long start = System.nanoTime();
                    finishWork(tenant);
                    LockSupport.parkNanos(Math.min(POLL_NANOS, 4 * (System.nanoTime() - start)));
                });
            } catch (RuntimeException e) {
                LOG.warn("The tenants cannot be listed, which will be tried again: {}", Failures.describe(e));
                checkAll(tenants, Duration.ofNanos(MINUTE_NANOS));
            }
        };
        var unused = following.schedule(checks, delay.toNanos(), TimeUnit.NANOSECONDS);
    }

    void check(TenantRecall tenant) {
        following.execute(() -> finishWork(tenant));
    }

    /** A node that gets no calls for a tenant hears of no erasure. With many tenants, it looks less often. */
    void watchForErasures(Collection<TenantRecall> tenants, Duration leastPause) {
        following.execute(() -> {
            long start = System.nanoTime();
            tenants.stream().takeWhile(tenant -> !following.isShutdown()).forEach(this::lookForErasures);
            long pause = Math.max(leastPause.toNanos(), Math.min(20 * (System.nanoTime() - start), MINUTE_NANOS));
            var unused = following.schedule(
                    () -> watchForErasures(tenants, leastPause), Math.max(POLL_NANOS, pause), TimeUnit.NANOSECONDS);
        });
    }

    void stop() {
        following.shutdown();
        embedding.shutdown();
    }

    void awaitStop() {
        Threads.finish(following);
        Threads.finish(embedding);
    }

    private void finishWork(TenantRecall tenant) {
        retryingOnFailure(tenant, () -> {
            // One that is in memory is looked after as such, and checked when it leaves.
            SavedProgress.Work work = tenant.tenant().loaded()
                    ? SavedProgress.Work.NONE
                    : tenant.saved().workLeft();
            if (work == SavedProgress.Work.FOLLOW) {
                loadWhile(tenant, () -> false);
            } else if (work == SavedProgress.Work.EMBED && toEmbed.add(tenant)) {
                embedding.execute(() -> {
                    toEmbed.remove(tenant);
                    retryingOnFailure(tenant, () -> loadWhile(tenant, () -> backlog.size(tenant) > 0));
                });
            }
        });
    }

    private void lookForErasures(TenantRecall tenant) {
        try {
            if (tenant.saved().hasErasureAfter(tenant.index().followed())) {
                loadWhile(tenant, () -> false);
            }
        } catch (RuntimeException e) {
            // Calls and the health check report a database that is down or a damaged log; the next round tries again.
            LOG.debug("Cannot look for erasures: {}", e.getClass().getName());
        }
    }

    /** Follows the log and removes erased words. {@link IndexMaintenance} does the embedding, as for any open index. */
    private void loadWhile(TenantRecall tenant, BooleanSupplier busy) {
        TenantIndex index = tenant.index();
        tenant.followAllNodes().join();
        index.change(IndexFollower::removeErasedText);
        while (!following.isShutdown()
                && !tenant.tenant().deleted()
                && (index.mayHoldErasedText() || busy.getAsBoolean())) {
            LockSupport.parkNanos(POLL_NANOS);
        }
        index.change(follower -> {
            tenant.save(follower, backlog);
            tenant.tenant().evictUnlessCalled();
            if (!tenant.tenant().loaded()) {
                index.discard(follower);
            }
        });
    }

    private void retryingOnFailure(TenantRecall tenant, Runnable work) {
        try {
            if (!following.isShutdown() && !tenant.tenant().deleted()) {
                work.run();
            }
        } catch (RuntimeException | InternalError e) {
            // The load or the index has logged the cause.
            var unused = following.schedule(() -> finishWork(tenant), MINUTE_NANOS, TimeUnit.NANOSECONDS);
        }
    }

    private static ScheduledThreadPoolExecutor oneThread(String name) {
        var thread = new ScheduledThreadPoolExecutor(1, Threads.named(name), new ThreadPoolExecutor.DiscardPolicy());
        thread.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        return thread;
    }
}
