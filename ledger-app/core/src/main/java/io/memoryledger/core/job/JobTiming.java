package io.memoryledger.core.job;

import java.time.Duration;

/**
 * How long capture jobs take and wait.
 *
 * @param attempt the longest that one attempt waits for the model
 * @param firstPause after the first failure; each later pause is four times the last
 */
public record JobTiming(Duration attempt, Duration firstPause) {
    public static final JobTiming DEFAULT = new JobTiming(Duration.ofMinutes(2), Duration.ofSeconds(2));

    /** Leaves an attempt the time to store its result. */
    public Duration lease() {
        return attempt.plus(attempt.dividedBy(4));
    }
}
