package io.memoryledger.engine.support;

import io.memoryledger.api.Call;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.query.Query;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** What a node counts. No tag holds a tenant's id or anything else that a user chose. */
public final class NodeMeters implements AutoCloseable {
    private final MeterRegistry registry;
    private final Map<Class<?>, Timer> calls = new ConcurrentHashMap<>();
    private final List<Gauge> gauges = new ArrayList<>();
    private final Timer commits;
    private final DistributionSummary commandsPerCommit;
    private final DistributionSummary eventsPerCommit;

    public NodeMeters(MeterRegistry registry) {
        this.registry = registry;
        commits = Timer.builder("ledger.commits")
                .description("Batches, from their first statement until they are durable")
                .register(registry);
        commandsPerCommit = DistributionSummary.builder("ledger.commit.commands")
                .description("Commands that shared a commit")
                .register(registry);
        eventsPerCommit = DistributionSummary.builder("ledger.commit.events")
                .description("Events that shared a commit")
                .register(registry);
    }

    public void gauge(String name, String description, Supplier<Number> value) {
        gauges.add(Gauge.builder(name, value).description(description).register(registry));
    }

    /** Lets the next node register its own gauges. */
    @Override
    public void close() {
        gauges.forEach(registry::remove);
    }

    public void called(Call<?> call, long nanos) {
        calls.computeIfAbsent(
                        call.getClass(),
                        type -> registry.timer(
                                call instanceof Query ? "ledger.queries" : "ledger.commands",
                                "type",
                                type.getSimpleName()))
                .record(nanos, TimeUnit.NANOSECONDS);
    }

    public void refused(RefusalCode code) {
        registry.counter("ledger.refusals", "code", code.wire()).increment();
    }

    public void committed(int commands, int events, long nanos) {
        commits.record(nanos, TimeUnit.NANOSECONDS);
        commandsPerCommit.record(commands);
        eventsPerCommit.record(events);
    }

    public void loadedTenant() {
        registry.counter("ledger.tenants.loads").increment();
    }
}
