package io.memoryledger.core.state;

import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.Set;

/** A tenant's capture jobs that have not ended. */
public final class JobQueues {
    /** The labels of the subjects that have some, in the order of their turns. */
    Set<Integer> subjects = new LinkedHashSet<>();

    int pending;
    Instant pausedUntil = Instant.EPOCH;

    JobQueues() {}

    public int pending() {
        return pending;
    }

    /** Before this time, the endpoint has asked not to be called. */
    public Instant pausedUntil() {
        return pausedUntil;
    }
}
