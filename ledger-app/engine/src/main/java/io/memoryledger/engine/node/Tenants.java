package io.memoryledger.engine.node;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.engine.store.Database;
import io.memoryledger.engine.store.TenantRow;
import io.memoryledger.engine.store.TenantTable;
import io.memoryledger.engine.support.Failures;
import io.memoryledger.engine.support.NodeMeters;
import io.memoryledger.engine.support.Threads;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A node's tenants. Each is loaded on first use, and leaves memory when it is idle or others need the space. */
final class Tenants {
    private static final Logger LOG = LoggerFactory.getLogger(Tenants.class);

    /** Each also has a search index open. */
    private static final int LOADED_MAX = 500;

    private static final long CHECK_MILLIS = 2_000;

    private final TenantTable table;
    private final NodeTuning tuning;
    private final Function<TenantRow, Tenant> newTenant;
    private final Map<String, Tenant> byId = new ConcurrentHashMap<>();
    private final Set<TenantRow> deleted = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean evictionQueued = new AtomicBoolean();
    private final ScheduledThreadPoolExecutor evictor =
            new ScheduledThreadPoolExecutor(1, Threads.named("ledger-evictor"), new ThreadPoolExecutor.DiscardPolicy());

    Tenants(Database database, NodeTuning tuning, NodeMeters meters, Function<TenantRow, Tenant> newTenant) {
        this.tuning = tuning;
        this.newTenant = newTenant;
        table = new TenantTable(database.sql());
        meters.gauge("ledger.tenants.loaded", "Tenants whose state is in memory", () -> loaded().size());
        long period = Math.max(1, Math.min(CHECK_MILLIS, tuning.idleAfter().toMillis()));
        var unused = evictor.scheduleWithFixedDelay(this::evictSurplus, period, period, TimeUnit.MILLISECONDS);
    }

    Tenant of(TenantRow row) {
        Tenant tenant = byId.computeIfAbsent(row.id(), id -> {
            if (deleted.contains(row)) {
                throw row.deletedRefusal();
            }
            return newTenant.apply(row);
        });
        if (!tenant.row().equals(row)) {
            throw RefusalCode.UNAVAILABLE.because("a tenant of this id is being deleted; send the call again");
        }
        return tenant;
    }

    /** Lets a deleted tenant go, and never makes it again from a row that was read before. */
    void drop(TenantRow row) {
        deleted.add(row);
        // Unlike get, this waits for one that is just being made.
        Tenant tenant = byId.compute(row.id(), (id, present) -> present);
        if (tenant != null && tenant.row().equals(row)) {
            tenant.holder().delete(() -> {});
            byId.remove(row.id(), tenant);
        }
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

    /** Makes space for a tenant that has just been loaded, without waiting for the next check. */
    void evictSoon() {
        if (evictionQueued.compareAndSet(false, true)) {
            evictor.execute(this::evictSurplus);
        }
    }

    void evictAll() {
        Threads.finish(evictor);
        loaded().forEach(Tenant::evict);
    }

    private List<Tenant> loaded() {
        return byId.values().stream().filter(Tenant::loaded).toList();
    }

    /** Strictly the least recently used go. A cache that weighs frequency could turn away a large tenant in use. */
    private void evictSurplus() {
        evictionQueued.set(false);
        long now = System.nanoTime();
        List<Map.Entry<Tenant, Long>> byIdleTime = loaded().stream()
                .map(tenant -> Map.entry(tenant, now - tenant.lastUsed()))
                .sorted(Map.Entry.comparingByValue())
                .toList();
        // Evicting one very large tenant for a few small ones would only load it again and again.
        long largest = byIdleTime.stream()
                .mapToLong(each -> each.getKey().holder().bytes())
                .max()
                .orElse(0);
        long allowed = Math.max(tuning.loadedBytes(), largest + tuning.loadedBytes() / 6);
        long bytes = 0;
        for (int rank = 0; rank < byIdleTime.size() && !evictor.isShutdown(); rank++) {
            Tenant tenant = byIdleTime.get(rank).getKey();
            bytes += tenant.holder().bytes();
            boolean tooMany = rank >= LOADED_MAX || bytes > allowed;
            if (tooMany || byIdleTime.get(rank).getValue() > tuning.idleAfter().toNanos()) {
                try {
                    tenant.evict();
                } catch (RuntimeException e) {
                    LOG.warn("An idle tenant stays in memory: {}", Failures.describe(e));
                }
            }
        }
    }
}
