package io.memoryledger.engine.index;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.engine.index.VectorClaims.Claim;
import io.memoryledger.projections.recall.RecallIndex;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Lets a search find by meaning what was written just before it. The latest memories that it can see are embedded
 * beside the backlog, so it does not queue behind an import.
 *
 * @param patience the longest that a search waits for them
 * @param onEmbedded wakes the backlog, which stops at memories that a search has claimed
 */
record LatestVectors(EmbeddingBacklog backlog, Executor threads, Duration patience, Runnable onEmbedded) {
    /** Of the subject, and as many of the workspace. */
    static final int MEMORIES = 64;

    void await(TenantRecall tenant, RecallIndex index, String subject) throws IOException {
        GuardedEmbedder embedder = backlog.embedder().orElse(null);
        VectorClaims claims = tenant.claims();
        if (embedder == null || embedder.isFailing() || claims.isOverdue()) {
            return;
        }
        Map<String, Long> lacking = index.unembeddedAmongLatest(embedder.model(), subject, MEMORIES);
        if (lacking.isEmpty()) {
            return;
        }
        Claim claim = claims.claim(lacking);
        CompletableFuture<Void> embedded = claims.whenReleased(lacking.keySet());
        if (!claim.memories().isEmpty()) {
            // A failure leaves them in the backlog, whose next attempt reports it.
            var unused = CompletableFuture.runAsync(() -> EmbeddingBacklog.embed(embedder, tenant, claim), threads)
                    .thenRun(onEmbedded);
        }
        try {
            embedded.get(patience.toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException | TimeoutException e) {
            claims.noteOverdue(embedded);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw RefusalCode.UNAVAILABLE.because("the server is stopping");
        }
    }
}
