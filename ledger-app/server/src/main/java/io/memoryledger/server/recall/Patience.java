package io.memoryledger.server.recall;

import java.time.Duration;

/**
 * How long things are waited for.
 *
 * @param stall after this long, a recall goes on with an index that is behind but lacks no memory
 * @param catchUp the longest that a recall waits for its index
 * @param rest how long an embedder or an index is left alone after a failure, and the least time between looks for other nodes' erasures
 */
record Patience(Duration stall, Duration catchUp, Duration rest) {
    static final Patience USUAL = new Patience(Duration.ofSeconds(1), Duration.ofSeconds(20), Duration.ofSeconds(5));
}
