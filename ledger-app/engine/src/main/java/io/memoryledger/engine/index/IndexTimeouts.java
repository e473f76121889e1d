package io.memoryledger.engine.index;

import java.time.Duration;

/**
 * How long a search index and an embedder are waited for.
 *
 * @param stall after this long, a recall goes on with an index that is behind but lacks no memory
 * @param catchUp the longest that a recall waits for its index, and then for a model in this process
 * @param retry how long an embedder or an index is left alone after a failure or a start, and the least time between looks for other nodes' erasures
 */
public record IndexTimeouts(Duration stall, Duration catchUp, Duration retry) {
    public static final IndexTimeouts DEFAULT =
            new IndexTimeouts(Duration.ofSeconds(1), Duration.ofSeconds(20), Duration.ofSeconds(5));
}
