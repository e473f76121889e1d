package io.memoryledger.engine.index;

import io.memoryledger.projections.recall.Embedder;
import io.memoryledger.projections.recall.Embedding;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An embedder whose failure is reported once, and which is then left alone for a while. */
final class GuardedEmbedder {
    private static final Logger LOG = LoggerFactory.getLogger(GuardedEmbedder.class);

    private final Embedder embedder;
    private final String purpose;
    private final Duration retry;
    private final AtomicBoolean failing = new AtomicBoolean();
    private volatile long failedAt;
    private volatile boolean closed;

    GuardedEmbedder(Embedder embedder, String purpose, Duration retry) {
        this.embedder = embedder;
        this.purpose = purpose;
        this.retry = retry;
    }

    String model() {
        return embedder.model();
    }

    boolean isFailing() {
        return failing.get();
    }

    void close() {
        closed = true;
        embedder.close();
    }

    /** One for each text, or none at all if the embedder cannot answer now. */
    List<Embedding> embed(List<String> texts) {
        return guarded(() -> embedder.embed(texts).stream()
                .map(vector -> Embedding.of(model(), vector))
                .toList());
    }

    Optional<Embedding> embedQuery(String query) {
        return guarded(() -> List.of(Embedding.of(
                                model(), embedder.embedQueries(List.of(query)).get(0))
                        .calibrated(embedder.relatedCosine())))
                .stream()
                .findFirst();
    }

    /** The texts that it refused and should be offered again now. */
    Map<String, Long> due(RefusedTexts refused) {
        return refused.takeDue(retry);
    }

    boolean refusesByMistake() {
        return embedder.refusesByMistake();
    }

    private List<Embedding> guarded(Supplier<List<Embedding>> work) {
        if (failing.get() && System.nanoTime() - failedAt < retry.toNanos()) {
            return List.of();
        }
        try {
            List<Embedding> embeddings = work.get();
            if (failing.getAndSet(false)) {
                LOG.info("Embedding {} works again.", purpose);
            }
            return embeddings;
        } catch (RuntimeException e) {
            failedAt = System.nanoTime();
            if (!failing.getAndSet(true) && !closed) {
                LOG.warn("Cannot embed {}: {}. Recall goes on with words.", purpose, e.getMessage());
            }
            return List.of();
        }
    }
}
