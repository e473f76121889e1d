package io.memoryledger.server.node;

import io.memoryledger.server.store.TenantRow;
import io.memoryledger.server.store.TenantTable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A node's tenants. Idle ones leave memory, and so do the least recently used once there are too many. */
final class Tenants implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Tenants.class);
    private static final int MOST_LOADED = 500;
    private static final long SWEEP_MILLIS = 2_000;

    private final NodeParts parts;
    private final TenantTable table;
    private final Map<String, Tenant> byId = new ConcurrentHashMap<>();
    private final ScheduledExecutorService sweeper =
            Executors.newSingleThreadScheduledExecutor(Threads.named("ledger-sweeper"));

    Tenants(NodeParts parts) {
        this.parts = parts;
        table = new TenantTable(parts.database().sql());
        parts.meters().gauge("ledger.tenants.loaded", "Tenants whose state is in memory", () -> loaded().size());
        long period = Math.max(
                1, Math.min(SWEEP_MILLIS, parts.settings().tuning().idleAfter().toMillis()));
        var unused = sweeper.scheduleWithFixedDelay(this::sweep, period, period, TimeUnit.MILLISECONDS);
    }

    Tenant of(TenantRow row) {
        return byId.computeIfAbsent(row.id(), id -> new Tenant(parts, row));
    }

    Optional<Tenant> find(String id) {
        return Optional.ofNullable(byId.get(id)).or(() -> table.find(id).map(this::of));
    }

    /** The tenant of this id, which has no events if it does not exist yet. */
    synchronized Tenant reserve(String id) {
        return of(table.reserve(id));
    }

    List<Tenant> all() {
        return table.all().stream().map(this::of).toList();
    }

    @Override
    public void close() {
        Threads.finish(sweeper);
    }

    void snapshotAll() {
        loaded().forEach(tenant -> tenant.residence().unload());
    }

    private List<Tenant> loaded() {
        return byId.values().stream().filter(Tenant::loaded).toList();
    }

    private void sweep() {
        long now = System.nanoTime();
        List<Map.Entry<Tenant, Long>> byIdleTime = loaded().stream()
                .map(tenant -> Map.entry(tenant, now - tenant.lastUsed()))
                .sorted(Map.Entry.comparingByValue())
                .toList();
        for (int rank = 0; rank < byIdleTime.size() && !sweeper.isShutdown(); rank++) {
            if (rank >= MOST_LOADED
                    || byIdleTime.get(rank).getValue()
                            > parts.settings().tuning().idleAfter().toNanos()) {
                try {
                    byIdleTime.get(rank).getKey().evict();
                } catch (RuntimeException e) {
                    LOG.warn("An idle tenant stays in memory: {}", Failures.describe(e));
                }
            }
        }
    }
}
