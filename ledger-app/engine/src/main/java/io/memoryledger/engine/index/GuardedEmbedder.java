package io.memoryledger.engine.index;

import io.memoryledger.projections.language.Pieces;
import io.memoryledger.projections.recall.Embedder;
import io.memoryledger.projections.recall.Embedding;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Stream;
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

    boolean isClosed() {
        return closed;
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

    /** The same with the vectors of each long text's pieces. */
    List<Embedding> embedMemories(List<String> texts) {
        return guarded(() -> {
            List<float[]> wholes = embedder.embed(texts);
            List<Embedding> embeddings = new ArrayList<>();
            for (int i = 0; i < texts.size(); i++) {
                List<String> pieces = wholes.get(i).length == 0 ? List.of() : Pieces.ofMemory(texts.get(i));
                List<float[]> vectors = new ArrayList<>();
                for (int from = 0; from < pieces.size(); from += EmbeddingBacklog.BATCH) {
                    if (closed) {
                        return List.of();
                    }
                    vectors.addAll(embedder.embed(
                            pieces.subList(from, Math.min(pieces.size(), from + EmbeddingBacklog.BATCH))));
                }
                embeddings.add(Embedding.of(model(), wholes.get(i), vectors));
            }
            return embeddings;
        });
    }

    Optional<Embedding> embedQuery(String query) {
        List<String> texts =
                Stream.concat(Stream.of(query), Pieces.ofQuery(query).stream()).toList();
        return guarded(() -> {
                    List<float[]> vectors = embedder.embedQueries(texts);
                    return List.of(Embedding.of(model(), vectors.get(0), vectors.subList(1, vectors.size()))
                            .calibrated(embedder.relatedCosine()));
                })
                .stream()
                .findFirst();
    }

    /** The texts that it refused and should be offered again now. */
    Map<String, Long> due(RefusedTexts refused) {
        return refused.takeDue(retry);
    }

    boolean isRemote() {
        return embedder.isRemote();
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
