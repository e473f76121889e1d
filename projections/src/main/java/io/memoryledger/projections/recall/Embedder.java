package io.memoryledger.projections.recall;

import java.util.List;

/** Turns texts into vectors whose cosine says how close their meanings are. Safe for several threads. */
public interface Embedder {
    /** Vectors can be compared only when they were made under the same name. */
    String model();

    /**
     * One vector for each text, in order. It is empty where the model can make nothing of the text.
     *
     * @throws RuntimeException if the model cannot answer now
     */
    List<float[]> embed(List<String> texts);

    /** For the models that put a query and a memory differently. */
    default List<float[]> embedQueries(List<String> texts) {
        return embed(texts);
    }

    /** The cosine below which it finds a query and a memory unrelated. It may fail as {@link #embed} does. */
    default float relatedCosine() {
        return Embedding.RELATED_COSINE;
    }

    /** Whether it is another service. That may never answer, and may later embed a text that it gave an empty vector. */
    default boolean isRemote() {
        return false;
    }

    /** Abandons what is in flight, where it can, so that stopping need not wait for it. */
    default void close() {}
}
