package io.memoryledger.engine.index;

import io.memoryledger.core.decision.SearchRequest;
import io.memoryledger.engine.store.Database;
import io.memoryledger.engine.store.StoredEvent;
import io.memoryledger.engine.store.StoredTenant;
import io.memoryledger.engine.support.NodeMeters;
import io.memoryledger.engine.support.Threads;
import io.memoryledger.projections.recall.IndexFollower;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.LongConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.util.FileSystemUtils;

/** A node's search indexes, one for each tenant. Each is opened on first use. */
public final class RecallIndexes implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(RecallIndexes.class);
    private static final Duration QUERY_TIMEOUT = Duration.ofSeconds(2);
    private static final Duration BATCH_TIMEOUT = Duration.ofSeconds(30);

    private final Map<String, TenantRecall> tenants = new ConcurrentHashMap<>();
    private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("ledger-index"));
    private final Path folder;
    private final Database database;
    private final EmbeddingBacklog backlog;
    private final IndexMaintenance maintenance;
    private final UncalledTenants uncalled;
    private final TenantRecall.Shared shared;

    public RecallIndexes(
            Path folder, Database database, EmbeddingSource embeddings, IndexTimeouts timeouts, NodeMeters meters) {
        this.folder = folder;
        this.database = database;
        backlog = new EmbeddingBacklog(embeddings
                .open(BATCH_TIMEOUT)
                .map(embedder -> new GuardedEmbedder(embedder, "memories", timeouts.retry()))
                .orElse(null));
        uncalled = new UncalledTenants(backlog);
        maintenance = new IndexMaintenance(tenants.values(), backlog, uncalled::check);
        shared = new TenantRecall.Shared(
                threads,
                embeddings
                        .open(QUERY_TIMEOUT)
                        .map(embedder -> new GuardedEmbedder(embedder, "queries", timeouts.retry())),
                timeouts,
                maintenance::noteFollowed);
        meters.gauge(
                "ledger.index.lag",
                "Events that the search indexes have yet to follow",
                () -> tenants.values().stream().mapToLong(TenantRecall::lag).sum());
        meters.gauge(
                "ledger.embedding.backlog",
                "Indexed memories that have no vector yet",
                () -> tenants.values().stream().mapToInt(backlog::size).sum());
    }

    /** Begins the background work, which includes what an earlier run left undone for these tenants. */
    public void start(List<? extends StoredTenant> stored) {
        threads.execute(maintenance::keepIndexes);
        threads.execute(maintenance::embed);
        uncalled.checkAll(stored.stream().map(this::of), shared.timeouts().retry());
        if (database.shared()) {
            uncalled.watchForErasures(tenants.values(), shared.timeouts().retry());
        }
    }

    /** Ids of memories for a recall to check, best first. It takes no lock. */
    public List<String> propose(StoredTenant tenant, SearchRequest request) {
        return of(tenant).propose(request);
    }

    /** The tenant's state has come into memory with this many events. */
    public void noteLoad(StoredTenant tenant, long size) {
        of(tenant).noteLoad(size);
    }

    /** The tenant has grown to at least this size. */
    public void noteSize(StoredTenant tenant, long size) {
        of(tenant).known().grownTo(size);
    }

    public void noteCommit(StoredTenant tenant, List<StoredEvent> appended, long size) {
        maintenance.noteRequest();
        noteSize(tenant, size);
        KnownEvents known = of(tenant).known();
        appended.forEach(stored -> known.committed(stored.recorded()));
    }

    /** How many of the tenant's memories cannot be found by meaning yet. The index catches up first. */
    public int backlog(StoredTenant tenant) {
        of(tenant).awaitHead();
        return backlog.size(of(tenant));
    }

    /** Whether the last attempt to embed memories failed. */
    public boolean embedderFails() {
        return backlog.isStuck();
    }

    /** Vectors stay, so that a rebuild does not compute them again. */
    public void dropAll() {
        tenants.values().forEach(tenant -> tenant.index().closeUncommitted());
        try {
            FileSystemUtils.deleteRecursively(folder);
        } catch (IOException e) {
            throw new UncheckedIOException("the search indexes in " + folder + " cannot be deleted", e);
        }
    }

    /** Indexes all of the tenant's events before it returns. {@code progress} takes how many are done. */
    public void build(StoredTenant tenant, LongConsumer progress) {
        TenantIndex index = of(tenant).index();
        index.catchUp(true, () -> progress.accept(index.followed()));
        index.change(IndexFollower::removeErasedText);
        index.change(follower -> of(tenant).save(follower, backlog));
        index.closeUncommitted();
    }

    /** Building the indexes afresh also covers a removal of erased words that was cut short, and files that a check left behind. */
    public void compact(List<? extends StoredTenant> stored) {
        VectorTable.deleteOrphans(database.sql());
        dropAll();
        for (StoredTenant tenant : stored) {
            build(tenant, done -> {});
            tenant.evict();
        }
    }

    @Override
    public void close() {
        maintenance.stop();
        uncalled.stop();
        for (TenantRecall tenant : tenants.values()) {
            try {
                tenant.index().stopFollowing();
                tenant.index().change(follower -> tenant.save(follower, backlog));
                tenant.index().closeUncommitted();
            } catch (RuntimeException e) {
                LOG.warn(
                        "A search index was not saved, and will catch up at the next start: {}",
                        e.getClass().getName());
            }
        }
        backlog.stop();
        uncalled.awaitStop();
        Threads.finish(threads);
    }

    TenantRecall of(StoredTenant tenant) {
        return tenants.computeIfAbsent(tenant.id(), id -> {
            String model = shared.queries().map(GuardedEmbedder::model).orElse(null);
            VectorTable vectors = new VectorTable(database.sql(), tenant.row(), model);
            // By number, because an id can hold any character.
            Path own = folder.resolve(Integer.toString(tenant.row().number()));
            TenantIndex index = new TenantIndex(() -> new IndexFollower(own, tenant, tenant.events(), vectors));
            return new TenantRecall(tenant, index, new SavedProgress(own, tenant.events(), model), vectors, shared);
        });
    }
}
