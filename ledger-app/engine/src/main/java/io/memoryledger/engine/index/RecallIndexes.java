package io.memoryledger.engine.index;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.core.decision.SearchRequest;
import io.memoryledger.engine.store.Append;
import io.memoryledger.engine.store.Database;
import io.memoryledger.engine.store.StorageException;
import io.memoryledger.engine.store.StoredTenant;
import io.memoryledger.engine.store.TenantRow;
import io.memoryledger.engine.support.NodeMeters;
import io.memoryledger.engine.support.Threads;
import io.memoryledger.projections.Meanings;
import io.memoryledger.projections.language.Question;
import io.memoryledger.projections.recall.IndexFollower;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.util.FileSystemUtils;

/** A node's search indexes, one for each tenant. Each is opened on first use. */
public final class RecallIndexes implements AutoCloseable {
    /** Begins the name of a folder among the indexes that is needed only while the node is stopped. */
    public static final String SCRATCH = "check-";

    private static final Logger LOG = LoggerFactory.getLogger(RecallIndexes.class);
    private static final Duration QUERY_TIMEOUT = Duration.ofSeconds(2);
    private static final int RECENT_BYTES = 24 << 20;
    private static final Duration POLL = Duration.ofMillis(20);
    private static final Duration BATCH_TIMEOUT = Duration.ofSeconds(30);

    private final Map<TenantRow, TenantRecall> tenants = new ConcurrentHashMap<>();
    private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("ledger-index"));
    private final Semaphore freeRecentBytes = new Semaphore(RECENT_BYTES);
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
        deleteScratch();
        backlog = new EmbeddingBacklog(embeddings
                .open(BATCH_TIMEOUT)
                .map(embedder -> new GuardedEmbedder(embedder, "memories", timeouts.retry()))
                .orElse(null));
        uncalled = new UncalledTenants(backlog);
        maintenance = new IndexMaintenance(tenants.values(), backlog, uncalled::check);
        boolean remote = backlog.embedder().filter(GuardedEmbedder::isRemote).isPresent();
        shared = new TenantRecall.Shared(
                threads,
                embeddings
                        .open(QUERY_TIMEOUT)
                        .map(embedder -> new GuardedEmbedder(embedder, "queries", timeouts.retry())),
                new LatestVectors(
                        backlog, threads, remote ? QUERY_TIMEOUT : timeouts.catchUp(), maintenance::noteFollowed),
                embeddings.reranker(),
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

    /** Reading a first question loads the word lists of many languages, which a server can do while it starts. */
    public static void loadLanguagesSoon() {
        Thread loading = new Thread(() -> new Question("today", Instant.EPOCH).tokens(), "ledger-languages");
        loading.setDaemon(true);
        loading.start();
    }

    /**
     * Begins the background work, which includes what an earlier run left undone for these tenants. They are listed a
     * little later, so that a start takes no longer with many of them.
     */
    public void start(Supplier<List<? extends StoredTenant>> stored) {
        threads.execute(maintenance::keepIndexes);
        threads.execute(maintenance::embed);
        uncalled.checkAll(
                () -> stored.get().stream().filter(tenant -> !tenant.deleted()).map(this::of),
                shared.timeouts().retry());
        if (database.shared()) {
            uncalled.watchForErasures(tenants.values(), shared.timeouts().retry());
        }
    }

    /** Ids of memories for a recall to check, best first. It takes no lock. */
    public List<String> propose(StoredTenant tenant, SearchRequest request) {
        return of(tenant).propose(request);
    }

    /** Empty if embeddings are off. */
    public Optional<Meanings> meanings(StoredTenant tenant) {
        return backlog.embedder().map(embedder -> new TenantMeanings(of(tenant), embedder));
    }

    /** The ordinals of the tenant's memories with this tag. */
    public IntStream tagged(StoredTenant tenant, String tag) {
        try {
            return of(tenant).awaitHead().index().tagged(tag);
        } catch (IOException e) {
            throw new LedgerException(RefusalCode.UNAVAILABLE, "the search index failed; try again", e);
        }
    }

    /** The tenant's state has come into memory with this many events. */
    public void noteLoad(StoredTenant tenant, long size) {
        of(tenant).noteLoad(size);
    }

    /** The tenant has grown to at least this size. */
    public void noteSize(StoredTenant tenant, long size) {
        of(tenant).known().grownTo(size);
    }

    /** Takes what has just become durable. */
    public void noteCommit(StoredTenant tenant, Append committed) {
        maintenance.noteRequest();
        of(tenant).noteCommit(committed);
    }

    /** How many of the tenant's memories cannot be found by meaning yet. The index catches up first. */
    public int backlog(StoredTenant tenant) {
        of(tenant).awaitHead();
        return backlog.size(of(tenant));
    }

    /** Whether this node has ever indexed anything. */
    public boolean exist() {
        return Files.exists(folder);
    }

    /** Up to which size of the log the tenant's index is known to have no erased words. It starts on the rest. */
    public long cleanUpTo(StoredTenant tenant, long wanted) {
        TenantRecall recall = of(tenant);
        // An index that is made later reads the contents as they are then.
        AtomicLong clean = new AtomicLong(
                Files.exists(folderOf(tenant.row())) ? recall.saved().size() : wanted);
        recall.index().changeUnlessBusy(follower -> clean.accumulateAndGet(follower.cleanUpTo(), Math::max));
        if (clean.get() < wanted) {
            var unused = recall.follow();
        }
        return clean.get();
    }

    /** Whether the last attempt to embed memories failed. */
    public boolean embedderFails() {
        return backlog.isStuck();
    }

    /** Closes a deleted tenant's index for good, and deletes its files. */
    public void drop(TenantRow deleted) {
        Optional.ofNullable(tenants.remove(deleted)).ifPresent(recall -> {
            recall.index().closeForGood();
            recall.recent().clear();
        });
        try {
            FileSystemUtils.deleteRecursively(folderOf(deleted));
        } catch (IOException e) {
            throw StorageException.of("the search index in " + folderOf(deleted) + " cannot be deleted", e);
        }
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
        while (index.mayHoldErasedText()) {
            LockSupport.parkNanos(POLL.toNanos());
            index.change(IndexFollower::removeErasedText);
        }
        index.change(follower -> of(tenant).save(follower, backlog));
        index.closeUncommitted();
    }

    /** Building the indexes afresh also covers a removal of erased words that was cut short. */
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

    /** By number, because an id can hold any character. */
    private Path folderOf(TenantRow tenant) {
        return folder.resolve(Integer.toString(tenant.number()));
    }

    /** No erasure would reach the copies that an interrupted check left behind. */
    private void deleteScratch() {
        if (Files.isDirectory(folder)) {
            try (DirectoryStream<Path> leftOver = Files.newDirectoryStream(folder, SCRATCH + "*")) {
                for (Path scratch : leftOver) {
                    FileSystemUtils.deleteRecursively(scratch);
                }
            } catch (IOException e) {
                throw StorageException.of("what a check left in " + folder + " cannot be deleted", e);
            }
        }
    }

    TenantRecall of(StoredTenant tenant) {
        return tenants.computeIfAbsent(tenant.row(), row -> {
            tenant.refuseIfDeleted();
            String model = shared.queries().map(GuardedEmbedder::model).orElse(null);
            VectorTable vectors = new VectorTable(database.sql(), tenant.row(), database.contentKeys(), model);
            Path own = folderOf(tenant.row());
            RecentCommits recent = new RecentCommits(freeRecentBytes);
            TenantIndex index = new TenantIndex(() ->
                    new IndexFollower(own, recent.beforeState(tenant), recent.beforeLog(tenant.events()), vectors));
            return new TenantRecall(
                    tenant, index, recent, new SavedProgress(own, tenant.events(), model), vectors, shared);
        });
    }
}
