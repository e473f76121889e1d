package io.memoryledger.projections.recall;

import java.util.List;

/** A model that reads a query together with each text, which is slower than comparing vectors and judges better. */
public interface Reranker {
    /** One for each text, in order. Each is a logit: above 0, the text likely answers the query. Safe for several threads. */
    List<Float> scores(String query, List<String> texts);
}
