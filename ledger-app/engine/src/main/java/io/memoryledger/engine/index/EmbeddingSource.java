package io.memoryledger.engine.index;

import io.memoryledger.projections.recall.Embedder;
import io.memoryledger.projections.recall.Prefixes;
import io.memoryledger.projections.recall.Reranker;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a node gets the vectors by which it recalls by meaning. */
public interface EmbeddingSource {
    /** Recall goes by words alone. */
    EmbeddingSource OFF = timeout -> Optional.empty();

    /** An embedder that gives up on a call after this long, if it has anything to wait for. */
    Optional<Embedder> open(Duration timeout);

    /** A model in this process. */
    static EmbeddingSource of(Embedder embedder) {
        return timeout -> Optional.of(embedder);
    }

    /** A service that speaks OpenAI's embeddings API. */
    static EmbeddingSource endpoint(URI url, String model, @Nullable String key, Prefixes prefixes) {
        EndpointCalls calls = new EndpointCalls(url, key);
        return timeout -> Optional.of(new EndpointEmbedder(calls, model, prefixes, timeout));
    }

    /** What orders a search's best results again. */
    default Optional<Reranker> reranker() {
        return Optional.empty();
    }

    default EmbeddingSource rerankedBy(Reranker reranker) {
        EmbeddingSource vectors = this;
        return new EmbeddingSource() {
            @Override
            public Optional<Embedder> open(Duration timeout) {
                return vectors.open(timeout);
            }

            @Override
            public Optional<Reranker> reranker() {
                return Optional.of(reranker);
            }
        };
    }
}
