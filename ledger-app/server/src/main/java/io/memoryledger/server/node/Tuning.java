package io.memoryledger.server.node;

import java.time.Duration;

/**
 * The node's own bounds.
 *
 * @param queuedCommands how many commands may wait for one tenant
 * @param queuedBytes how large they may be together; all tenants together get twice as much
 * @param snapshotEvery the fewest events between two snapshots of a tenant in use
 * @param idleAfter how long an unused tenant stays in memory
 * @param holdTimeout how long a silent node may keep a tenant locked in a shared database
 */
public record Tuning(
        int queuedCommands, long queuedBytes, int snapshotEvery, Duration idleAfter, Duration holdTimeout) {
    public static final Tuning DEFAULT =
            new Tuning(1_024, 32 << 20, 20_000, Duration.ofMinutes(15), Duration.ofSeconds(15));

    public Tuning withQueue(int commands, long bytes) {
        return new Tuning(commands, bytes, snapshotEvery, idleAfter, holdTimeout);
    }

    public Tuning withSnapshotEvery(int events) {
        return new Tuning(queuedCommands, queuedBytes, events, idleAfter, holdTimeout);
    }

    public Tuning withIdleAfter(Duration time) {
        return new Tuning(queuedCommands, queuedBytes, snapshotEvery, time, holdTimeout);
    }

    public Tuning withHoldTimeout(Duration time) {
        return new Tuning(queuedCommands, queuedBytes, snapshotEvery, idleAfter, time);
    }
}
