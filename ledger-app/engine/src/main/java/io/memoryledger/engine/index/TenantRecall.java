package io.memoryledger.engine.index;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.core.decision.SearchRequest;
import io.memoryledger.engine.store.Append;
import io.memoryledger.engine.store.StoredEvent;
import io.memoryledger.engine.store.StoredTenant;
import io.memoryledger.engine.support.Failures;
import io.memoryledger.projections.recall.Embedding;
import io.memoryledger.projections.recall.IndexFollower;
import io.memoryledger.projections.recall.RankedMemory;
import io.memoryledger.projections.recall.Reranker;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.lucene.store.AlreadyClosedException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers one tenant's searches. The index is changed on other threads, so that a recall can stop waiting for it. */
final class TenantRecall {
    private static final Logger LOG = LoggerFactory.getLogger(TenantRecall.class);
    private static final int ATTEMPTS = 2;
    private static final long POLL_MILLIS = 50;
    private static final int LAG_EVENTS_MAX = 100;
    private static final Duration LONGEST_UNSHOWN = Duration.ofSeconds(2);

    /** What all tenants share. */
    record Shared(
            Executor followers,
            Optional<GuardedEmbedder> queries,
            LatestVectors latest,
            Optional<Reranker> reranker,
            IndexTimeouts timeouts,
            Runnable onFollowed) {}

    private final StoredTenant tenant;
    private final TenantIndex index;
    private final RecentCommits recent;
    private final SavedProgress saved;
    private final VectorTable vectors;
    private final Shared shared;
    private final KnownEvents known = new KnownEvents();
    private final RefusedTexts refused = new RefusedTexts();
    private final VectorClaims claims = new VectorClaims();
    private final AtomicBoolean searchedSinceWrite = new AtomicBoolean();
    private final AtomicBoolean loadedSinceCheck = new AtomicBoolean();
    private CompletableFuture<Void> following = CompletableFuture.completedFuture(null);
    private long shownAt = System.nanoTime();
    private volatile long progressAt;
    private volatile boolean failing;

    TenantRecall(
            StoredTenant tenant,
            TenantIndex index,
            RecentCommits recent,
            SavedProgress saved,
            VectorTable vectors,
            Shared shared) {
        this.tenant = tenant;
        this.index = index;
        this.recent = recent;
        this.saved = saved;
        this.vectors = vectors;
        this.shared = shared;
    }

    TenantIndex index() {
        return index;
    }

    StoredTenant tenant() {
        return tenant;
    }

    RecentCommits recent() {
        return recent;
    }

    SavedProgress saved() {
        return saved;
    }

    VectorTable vectors() {
        return vectors;
    }

    KnownEvents known() {
        return known;
    }

    RefusedTexts refused() {
        return refused;
    }

    VectorClaims claims() {
        return claims;
    }

    long lag() {
        return tenant.loaded() ? Math.max(0, known.size() - index.followed()) : 0;
    }

    void noteLoad(long size) {
        known.reset(size);
        recent.clear();
        index.requireCatchUp();
        loadedSinceCheck.set(true);
    }

    /**
     * Where searches and writes take turns, as in a conversation, the index is flushed at once, so that the next search
     * finds that done. Each search allows one such flush, so a stream of writes is not slowed.
     */
    void noteCommit(Append committed) {
        recent.add(committed.events(), committed::contentAt);
        known.grownTo(committed.head().size());
        boolean adds = false;
        for (StoredEvent stored : committed.events()) {
            known.committed(stored.recorded());
            adds = adds || IndexFollower.adds(stored.recorded().event());
        }
        if (adds && searchedSinceWrite.getAndSet(false)) {
            var unused = follow();
        }
    }

    /** True once for each time that the tenant has been in memory. */
    boolean takeLoadedSinceCheck() {
        return loadedSinceCheck.getAndSet(false);
    }

    /** Lets a restart go on from here. The caller holds the index. */
    void save(IndexFollower follower, EmbeddingBacklog backlog) throws IOException {
        follower.commit();
        if (!follower.mayHoldErasedText() && index.covers(follower.position())) {
            saved.write(follower.position(), backlog.size(this) == 0);
        }
    }

    boolean wantsFollowing() {
        boolean resting = failing
                && System.nanoTime() - progressAt < shared.timeouts().retry().toNanos();
        return tenant.loaded() && !resting && known.size() > 0 && !index.covers(known.size());
    }

    IndexFollower awaitHead() {
        searchedSinceWrite.set(true);
        return await(known.neededFor(tenant.size()));
    }

    List<String> propose(SearchRequest request) {
        String query = request.query();
        List<RankedMemory> results = search(request);
        if (query != null && shared.reranker().isPresent()) {
            results = Reranking.of(shared.reranker().get(), tenant, query, results);
        }
        return results.stream().map(RankedMemory::id).toList();
    }

    private List<RankedMemory> search(SearchRequest request) {
        for (int attempt = 1; ; attempt++) {
            IndexFollower follower = awaitHead();
            try {
                return follower.propose(request, meaningOf(request, follower));
            } catch (LedgerException e) {
                throw e;
            } catch (IOException | RuntimeException | InternalError e) {
                if (!(e instanceof AlreadyClosedException)) {
                    LOG.warn(
                            "The search index of tenant number {} failed, and will be verified: {}",
                            tenant.row().number(),
                            e.getClass().getName());
                }
                index.discard(follower);
                if (attempt == ATTEMPTS) {
                    throw new LedgerException(RefusalCode.UNAVAILABLE, "the search index failed; try again", e);
                }
            }
        }
    }

    /** Also takes in what other nodes have appended. */
    CompletableFuture<Void> followAllNodes() {
        tenant.catchUp();
        return follow();
    }

    /** Starts catching up, unless that is under way. */
    CompletableFuture<Void> follow() {
        return follow(true);
    }

    /** While many events arrive and no recall asks for them, flushes are further apart, and so fewer and larger. */
    synchronized CompletableFuture<Void> followUnasked() {
        return follow(lag() < LAG_EVENTS_MAX || System.nanoTime() - shownAt > LONGEST_UNSHOWN.toNanos());
    }

    private synchronized CompletableFuture<Void> follow(boolean show) {
        if (following.isDone()) {
            progressAt = System.nanoTime();
            shownAt = show ? progressAt : shownAt;
            following = CompletableFuture.runAsync(() -> catchUp(show), shared.followers());
        }
        return following;
    }

    private void catchUp(boolean show) {
        try {
            index.catchUp(show, () -> {
                progressAt = System.nanoTime();
                recent.dropUpTo(index.followed());
            });
            failing = false;
            shared.onFollowed().run();
        } catch (RuntimeException e) {
            if (!failing && !(e instanceof CancellationException)) {
                LOG.warn(
                        "The search index of tenant number {} cannot follow its events: {}",
                        tenant.row().number(),
                        e instanceof LedgerException refusal ? refusal.detail() : Failures.describe(e));
            }
            failing = true;
            recent.clear();
            throw e;
        }
    }

    /**
     * The index once it covers this many events. One that has stalled is used as it is if it lacks no memory, since the
     * aggregate checks what it proposes. Otherwise its answer would look like a lost write.
     */
    private IndexFollower await(long size) {
        long start = System.nanoTime();
        int failures = 0;
        boolean lookedAtTheGap = false;
        while (true) {
            boolean covered = index.covers(size);
            Optional<IndexFollower> follower = index.searchable();
            if (covered && follower.isPresent()) {
                return follower.get();
            }
            CompletableFuture<Void> catchingUp = follow();
            if (follower.isPresent()
                    && !lookedAtTheGap
                    && System.nanoTime() - start > shared.timeouts().stall().toNanos()) {
                lookedAtTheGap = true;
                if (tenant.events()
                        .between(index.visible(), size)
                        .map(RecordedEvent::event)
                        .noneMatch(IndexFollower::adds)) {
                    return follower.get();
                }
            }
            if (System.nanoTime() - start > shared.timeouts().catchUp().toNanos()) {
                throw RefusalCode.UNAVAILABLE.because("the search index is catching up (%d of %d events); try again"
                        .formatted(index.followed(), size));
            }
            try {
                catchingUp.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
            } catch (ExecutionException | CancellationException e) {
                if (++failures == ATTEMPTS) {
                    throw e.getCause() instanceof LedgerException refusal
                            ? refusal
                            : RefusalCode.UNAVAILABLE.because(
                                    "the search index cannot be updated; the server's log says why");
                }
            } catch (TimeoutException stillRunning) {
                // Look again at whether it has stalled.
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw RefusalCode.UNAVAILABLE.because("the server is stopping");
            }
        }
    }

    private @Nullable Embedding meaningOf(SearchRequest request, IndexFollower follower) throws IOException {
        String query = request.query();
        GuardedEmbedder embedder = shared.queries().orElse(null);
        if (query == null || embedder == null) {
            return null;
        }
        shared.latest().await(this, follower.index(), request.subject());
        // With no vector to compare it with, a recall need not wait for the model to load.
        return follower.index().knows(embedder.model())
                ? embedder.embedQuery(query).orElse(null)
                : null;
    }
}
