package io.memoryledger.server.recall;

import java.time.Duration;

/**
 * How long things are waited for.
 *
 * @param stall with no progress for this long, a recall goes on with the index as it is
 * @param catchUp the longest that a recall waits for an index that is making progress
 * @param rest how long an embedder or an index is left alone after a failure
 */
record Patience(Duration stall, Duration catchUp, Duration rest) {
    static final Patience USUAL = new Patience(Duration.ofSeconds(5), Duration.ofSeconds(20), Duration.ofSeconds(5));
}
