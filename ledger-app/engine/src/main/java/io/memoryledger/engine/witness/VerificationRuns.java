package io.memoryledger.engine.witness;

import io.memoryledger.api.query.GetVerification.RunState;
import io.memoryledger.api.query.GetVerification.VerificationRun;
import io.memoryledger.engine.store.TenantRow;
import io.memoryledger.engine.store.VerificationTable;
import io.memoryledger.engine.support.Failures;
import io.memoryledger.engine.support.Threads;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs full verifications on one thread, a step of each in turn, and stores their progress for every node to show. */
final class VerificationRuns implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(VerificationRuns.class);
    private static final Duration BETWEEN_REPORTS = Duration.ofSeconds(1);

    /** A run that has not reported for this long has lost its node. */
    private static final Duration LONGEST_SILENCE = Duration.ofMinutes(2);

    private final ExecutorService thread = Executors.newSingleThreadExecutor(Threads.named("ledger-verify"));
    private final Set<TenantRow> running = ConcurrentHashMap.newKeySet();
    private final VerificationTable table;
    private final Clock clock;

    VerificationRuns(VerificationTable table, Clock clock) {
        this.table = table;
        this.clock = clock;
    }

    /** Does nothing while any node is verifying the tenant. */
    synchronized void start(TenantRow tenant, Rehash rehash) {
        if (!running.contains(tenant)
                && last(tenant).filter(run -> run.state() == RunState.RUNNING).isEmpty()) {
            Instant reported = report(tenant, rehash, RunState.RUNNING);
            running.add(tenant);
            thread.execute(() -> step(tenant, rehash, reported));
        }
    }

    Optional<VerificationRun> last(TenantRow tenant) {
        return table.of(tenant)
                .map(run -> run.state() == RunState.RUNNING
                                && !running.contains(tenant)
                                && run.at().plus(LONGEST_SILENCE).isBefore(clock.instant())
                        ? new VerificationRun(RunState.INTERRUPTED, run.at(), run.events(), run.checked())
                        : run);
    }

    @Override
    public void close() {
        Threads.finish(thread);
    }

    private void step(TenantRow tenant, Rehash rehash, Instant reported) {
        try {
            rehash.step();
            if (rehash.done()) {
                end(tenant, rehash, rehash.clean() ? RunState.PASSED : RunState.FAILED);
            } else {
                Instant latest = reported.plus(BETWEEN_REPORTS).isAfter(clock.instant())
                        ? reported
                        : report(tenant, rehash, RunState.RUNNING);
                thread.execute(() -> step(tenant, rehash, latest));
            }
        } catch (RuntimeException e) {
            if (!thread.isShutdown()) {
                LOG.error("The verification of tenant number {} stopped: {}", tenant.number(), Failures.describe(e));
            }
            end(tenant, rehash, RunState.INTERRUPTED);
        }
    }

    private synchronized void end(TenantRow tenant, Rehash rehash, RunState state) {
        running.remove(tenant);
        report(tenant, rehash, state);
    }

    private Instant report(TenantRow tenant, Rehash rehash, RunState state) {
        Instant now = clock.instant().truncatedTo(ChronoUnit.MILLIS);
        table.put(tenant, new VerificationRun(state, now, rehash.events(), rehash.checked()));
        return now;
    }
}
