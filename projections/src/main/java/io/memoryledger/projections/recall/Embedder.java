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

    /** Abandons what is in flight, where it can, so that stopping need not wait for it. */
    default void close() {}
}
