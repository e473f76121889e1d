package io.memoryledger.server.recall;

import static java.util.Objects.requireNonNull;

import io.memoryledger.core.decision.Search;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.projections.recall.IndexFollower;
import io.memoryledger.server.node.LedgerNode;
import io.memoryledger.server.node.NodeExtension;
import io.memoryledger.server.node.NodeSettings;
import io.memoryledger.server.node.Tenant;
import io.memoryledger.server.node.Threads;
import io.memoryledger.server.store.StoredEvent;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A node's search indexes, one for each tenant in {@code index/} of its data folder. */
public final class RecallIndexes implements NodeExtension {
    private static final Logger LOG = LoggerFactory.getLogger(RecallIndexes.class);
    private static final Duration QUERY_TIMEOUT = Duration.ofSeconds(2);
    private static final Duration BATCH_TIMEOUT = Duration.ofSeconds(30);

    private final Map<String, TenantRecall> tenants = new ConcurrentHashMap<>();
    private final Upkeep upkeep = new Upkeep(tenants.values());
    private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("ledger-index"));
    private volatile Patience patience = Patience.USUAL;
    private volatile CompletableFuture<Void> stall = CompletableFuture.completedFuture(null);
    private volatile @Nullable LedgerNode node;
    private Optional<GuardedEmbedder> forQueries = Optional.empty();
    private Optional<Backlog> backlog = Optional.empty();

    @Override
    public void open(LedgerNode opened) {
        NodeSettings settings = opened.settings();
        EmbeddingSettings embeddings = EmbeddingSettings.parse(settings.embeddings(), settings.embeddingsModel());
        forQueries = embeddings
                .embedder(QUERY_TIMEOUT)
                .map(embedder -> new GuardedEmbedder(embedder, "queries", () -> patience.rest()));
        backlog = embeddings
                .embedder(BATCH_TIMEOUT)
                .map(embedder -> new Backlog(new GuardedEmbedder(embedder, "memories", () -> patience.rest())));
        node = opened;
        opened.gauge("ledger.index.lag", "Events that the search indexes have yet to follow", this::lag);
        opened.gauge("ledger.embedding.backlog", "Indexed memories that have no vector yet", this::backlog);
    }

    @Override
    public void started() {
        List<TenantRecall> all = node().tenants().stream().map(this::of).toList();
        threads.execute(() -> upkeep.openAll(all));
        threads.execute(() ->
                upkeep.keepIndexes(tenant -> backlog.filter(work -> !work.isStuck() && work.size(tenant.index()) > 0)
                        .isPresent()));
        backlog.ifPresent(work -> threads.execute(() -> upkeep.embed(work)));
        if (node().database().shared()) {
            threads.execute(() -> upkeep.watchForErasures(() -> patience.rest()));
        }
    }

    @Override
    public Optional<Search> search(Tenant tenant) {
        return Optional.of(of(tenant));
    }

    @Override
    public void loaded(Tenant tenant, TenantState state) {
        of(tenant).known().reset(state.size());
        of(tenant).index().doubt();
    }

    @Override
    public void beforeAcknowledging(Tenant tenant, List<StoredEvent> appended, long size) {
        upkeep.noteRequest();
        KnownEvents known = of(tenant).known();
        appended.forEach(stored -> known.committed(stored.recorded()));
    }

    @Override
    public void advanced(Tenant tenant, long size) {
        of(tenant).known().grownTo(size);
    }

    /** Vectors stay, so that a rebuild does not compute them again. */
    @Override
    public void dropProjections() {
        tenants.values().forEach(tenant -> tenant.index().closeUncommitted());
        try {
            if (Files.exists(folder())) {
                IOUtils.rm(folder());
            }
        } catch (IOException e) {
            throw new UncheckedIOException("the search indexes in " + folder() + " cannot be deleted", e);
        }
    }

    @Override
    public void rebuild(Tenant tenant, LongConsumer progress) {
        TenantIndex index = of(tenant).index();
        index.catchUp(true, () -> progress.accept(index.followed()));
        index.commitUnlessBusy(true);
    }

    /** Building the indexes afresh also covers a sweep that was cut short, and files that a check left behind. */
    @Override
    public void compact() {
        VectorTable.deleteOrphans(node().database().sql());
        dropProjections();
        node().tenants().forEach(tenant -> rebuild(tenant, done -> {}));
    }

    /**
     * Waits until all of the tenant's memories can be found by meaning, as a measurement must. With embeddings off it
     * waits for the index alone.
     *
     * @throws IllegalStateException if the embedder is failing
     */
    public void awaitBacklog(Tenant tenant) {
        TenantRecall recall = of(tenant);
        recall.awaitHead();
        while (backlog.isPresent() && backlog.get().size(recall.index()) > 0) {
            if (backlog.get().isStuck() || threads.isShutdown()) {
                throw new IllegalStateException("memories cannot be embedded; the log says why");
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(2));
        }
    }

    /** For tests: no index follows its events until the returned step is run. */
    public Runnable stall() {
        CompletableFuture<Void> until = new CompletableFuture<>();
        stall = until;
        return () -> until.complete(null);
    }

    @Override
    public void close() {
        upkeep.stop();
        stall.complete(null);
        for (TenantRecall tenant : tenants.values()) {
            try {
                tenant.index().stop();
            } catch (RuntimeException e) {
                LOG.warn(
                        "A search index was not saved, and will catch up at the next start: {}",
                        e.getClass().getName());
            }
        }
        backlog.ifPresent(Backlog::stop);
        Threads.finish(threads);
    }

    void setPatience(Patience value) {
        patience = value;
    }

    TenantRecall of(Tenant tenant) {
        return tenants.computeIfAbsent(tenant.id(), id -> {
            VectorTable vectors = new VectorTable(
                    node().database().sql(),
                    tenant.row(),
                    forQueries.map(GuardedEmbedder::model).orElse(null));
            // By number, because an id can hold any character.
            Path folder = folder().resolve(Integer.toString(tenant.row().number()));
            TenantIndex index = new TenantIndex(() -> new IndexFollower(folder, tenant, tenant.events(), vectors));
            return new TenantRecall(
                    tenant,
                    index,
                    vectors,
                    new TenantRecall.Shared(
                            work -> threads.execute(() -> {
                                stall.join();
                                work.run();
                            }),
                            forQueries,
                            () -> patience,
                            upkeep::noteFollowed));
        });
    }

    private double lag() {
        return (double) tenants.values().stream().mapToLong(TenantRecall::lag).sum();
    }

    private double backlog() {
        return backlog.map(work -> tenants.values().stream()
                        .mapToInt(tenant -> work.size(tenant.index()))
                        .sum())
                .orElse(0);
    }

    private Path folder() {
        return node().settings().data().resolve("index");
    }

    private LedgerNode node() {
        return requireNonNull(node, "the node is not open");
    }
}
