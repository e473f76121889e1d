package io.memoryledger.engine.model;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.event.JobEvent;
import io.memoryledger.core.job.CaptureJobs;
import io.memoryledger.core.job.JobTiming;
import io.memoryledger.core.state.StoredJob;
import io.memoryledger.engine.store.CapturingTenants;
import io.memoryledger.engine.store.Database;
import io.memoryledger.engine.store.StoredEvent;
import io.memoryledger.engine.store.TenantRow;
import io.memoryledger.engine.support.Failures;
import io.memoryledger.engine.support.Threads;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the capture jobs that are due. A node with no endpoint runs them too, so that they end in quotes. */
public final class CaptureWorker implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(CaptureWorker.class);
    private static final long POLL_MILLIS = 500;
    private static final int THREADS = 8;
    private static final int THREADS_PER_TENANT = 4;

    private final Database database;
    private final Optional<ModelEndpoint> endpoint;
    private final JobTiming timing;
    private final MeterRegistry meters;
    private final Function<TenantRow, ModelTenant> tenants;
    private final ScheduledThreadPoolExecutor poller = new ScheduledThreadPoolExecutor(
            1, Threads.named("ledger-capture-poller"), new ThreadPoolExecutor.DiscardPolicy());
    private final ExecutorService attempts = Executors.newFixedThreadPool(THREADS, Threads.named("ledger-capture"));
    private final AtomicBoolean pollQueued = new AtomicBoolean();

    /** The jobs that this node is working on. */
    private final Map<String, TenantRow> inHand = new ConcurrentHashMap<>();

    private final Set<String> failing = ConcurrentHashMap.newKeySet();
    private volatile boolean started;

    public CaptureWorker(
            Database database,
            Optional<ModelEndpoint> endpoint,
            JobTiming timing,
            MeterRegistry meters,
            Function<TenantRow, ModelTenant> tenants) {
        this.database = database;
        this.endpoint = endpoint;
        this.timing = timing;
        this.meters = meters;
        this.tenants = tenants;
    }

    public void start() {
        started = true;
        var unused = poller.scheduleWithFixedDelay(this::poll, POLL_MILLIS, POLL_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Saves a job that this node has queued the wait for the next poll. */
    public void noteCommit(List<StoredEvent> events) {
        if (events.stream().anyMatch(stored -> stored.recorded().event() instanceof JobEvent.CaptureQueued)) {
            pollSoon();
        }
    }

    /** Hands the jobs in progress back, so that no other node need wait for their leases. */
    @Override
    public void close() {
        Threads.finish(poller);
        Threads.finish(attempts);
    }

    private void pollSoon() {
        if (started && pollQueued.compareAndSet(false, true)) {
            poller.execute(this::poll);
        }
    }

    private void poll() {
        pollQueued.set(false);
        logFailure("Looking for capture jobs", () -> {
            List<TenantRow> capturing = new ArrayList<>(new CapturingTenants(database.sql()).all());
            // Otherwise the first two busy tenants would keep every thread.
            Collections.shuffle(capturing);
            capturing.forEach(
                    row -> logFailure("Looking for the jobs of tenant number " + row.number(), () -> takeJobs(row)));
        });
    }

    private void takeJobs(TenantRow row) {
        int room = Math.min(THREADS - inHand.size(), THREADS_PER_TENANT - Collections.frequency(inHand.values(), row));
        if (room <= 0) {
            return;
        }
        ModelTenant tenant = tenants.apply(row);
        tenant.stored().catchUp();
        List<String> due = tenant.stored().read(view -> CaptureJobs.due(view.state(), view.now(), !database.shared())
                .map(StoredJob::id)
                .filter(job -> !inHand.containsKey(job))
                .limit(room)
                .toList());
        for (String job : due) {
            inHand.put(job, row);
            attempts.execute(() -> {
                boolean worked =
                        logFailure("A capture job of tenant number " + row.number(), () -> attempt(tenant, job));
                inHand.remove(job);
                if (worked) {
                    pollSoon();
                }
            });
        }
    }

    private void attempt(ModelTenant tenant, String job) {
        try {
            new CaptureAttempt(tenant, job, timing, endpoint, poller::isShutdown)
                    .run(!database.shared())
                    .ifPresent(result -> report(tenant.stored().row(), job, result));
        } catch (LedgerException refusal) {
            // Another node was first, or the tenant was suspended meanwhile.
            if (refusal.code() != RefusalCode.CONFLICT && refusal.code() != RefusalCode.SUSPENDED) {
                throw refusal;
            }
        }
    }

    private void report(TenantRow tenant, String job, CaptureAttempt.AttemptResult result) {
        ModelException failure = result.failure();
        meters.counter(
                        "ledger.capture.attempts",
                        "result",
                        failure == null ? "answered" : failure.reason().wire())
                .increment();
        if (failure != null) {
            LOG.warn(
                    "The model failed on {} of tenant number {}: {}. The job is now {}",
                    job,
                    tenant.number(),
                    failure.getMessage(),
                    result.status().wire());
        }
    }

    /** A failure is logged once, and the next poll tries again. Says whether the work was done. */
    private boolean logFailure(String what, Runnable work) {
        try {
            if (!poller.isShutdown()) {
                work.run();
                failing.remove(what);
            }
            return true;
        } catch (RuntimeException | InternalError e) {
            if (failing.add(what)) {
                LOG.warn("{} failed, and will be tried again: {}", what, Failures.describe(e));
            }
            return false;
        }
    }
}
