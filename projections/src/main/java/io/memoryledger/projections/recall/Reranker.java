package io.memoryledger.projections.recall;

import java.util.List;

/** A model that reads a query together with each text, which is slower than comparing vectors and judges better. */
public interface Reranker {
    /** One for each text, in order. Higher is more relevant. Safe for several threads. */
    List<Float> scores(String query, List<String> texts);
}
