package io.memoryledger.engine.witness;

import io.memoryledger.engine.support.Failures;
import io.memoryledger.engine.support.Threads;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Signs each tenant's changes a moment after they are acknowledged, so that a burst of commits shares one checkpoint. */
final class Signer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Signer.class);
    private static final long PERIOD_MILLIS = 250;
    private static final double NANOS_PER_SECOND = 1e9;

    /** Since when each has waited, by {@link System#nanoTime}. */
    private final Map<TenantWitness, Long> waiting = new ConcurrentHashMap<>();

    private final Set<TenantWitness> failing = ConcurrentHashMap.newKeySet();
    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(Threads.named("ledger-signer"));

    void start() {
        var unused = thread.scheduleWithFixedDelay(this::signAll, PERIOD_MILLIS, PERIOD_MILLIS, TimeUnit.MILLISECONDS);
    }

    void noteChange(TenantWitness witness) {
        waiting.putIfAbsent(witness, System.nanoTime());
    }

    /** How long the oldest acknowledged change has waited for a checkpoint. */
    double oldestSeconds() {
        long now = System.nanoTime();
        return (double) waiting.values().stream()
                        .mapToLong(since -> now - since)
                        .max()
                        .orElse(0)
                / NANOS_PER_SECOND;
    }

    @Override
    public void close() {
        Threads.finish(thread);
        signAll();
    }

    private void signAll() {
        for (TenantWitness witness : List.copyOf(waiting.keySet())) {
            try {
                sign(witness);
                failing.remove(witness);
            } catch (RuntimeException | Error e) {
                // Whatever escaped, such as a moment without memory, would end the schedule for good.
                if (failing.add(witness)) {
                    LOG.error(
                            "Tenant number {} gets no checkpoints: {}",
                            witness.tenant().row().number(),
                            Failures.describe(e));
                }
            }
        }
    }

    private void sign(TenantWitness witness) {
        long started = System.nanoTime();
        try {
            witness.sign();
        } catch (WitnessException e) {
            LOG.error("Tenant number {}: {}", witness.tenant().row().number(), e.detail());
            // Its next call has to load it, and is refused there.
            witness.tenant().evict();
            witness.forget();
        }
        waiting.compute(witness, (same, since) -> witness.hasUnsigned() ? started : null);
    }
}
