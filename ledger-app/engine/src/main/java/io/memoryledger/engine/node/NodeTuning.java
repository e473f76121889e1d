package io.memoryledger.engine.node;

import io.memoryledger.engine.index.IndexTimeouts;
import java.time.Duration;

/**
 * The node's own bounds.
 *
 * @param queuedCommands how many commands may wait for one tenant
 * @param queuedBytes how large they may be together; all tenants together get twice as much
 * @param snapshotEvery the fewest events between two snapshots of a tenant in use
 * @param idleAfter how long an unused tenant stays in memory
 * @param loadedBytes how large the states in memory may be together; a sixth of it is left beside the largest, whatever its size
 * @param holdTimeout how long a silent node may keep a tenant locked in a shared database
 */
public record NodeTuning(
        int queuedCommands,
        long queuedBytes,
        int snapshotEvery,
        Duration idleAfter,
        long loadedBytes,
        Duration holdTimeout,
        IndexTimeouts index) {
    public static final NodeTuning DEFAULT = new NodeTuning(
            1_024,
            32 << 20,
            20_000,
            Duration.ofMinutes(15),
            Runtime.getRuntime().maxMemory() / 5 * 3,
            Duration.ofSeconds(15),
            IndexTimeouts.DEFAULT);

    public NodeTuning withQueue(int commands, long bytes) {
        return new NodeTuning(commands, bytes, snapshotEvery, idleAfter, loadedBytes, holdTimeout, index);
    }

    public NodeTuning withSnapshotEvery(int events) {
        return new NodeTuning(queuedCommands, queuedBytes, events, idleAfter, loadedBytes, holdTimeout, index);
    }

    public NodeTuning withIdleAfter(Duration time) {
        return new NodeTuning(queuedCommands, queuedBytes, snapshotEvery, time, loadedBytes, holdTimeout, index);
    }

    public NodeTuning withLoadedBytes(long bytes) {
        return new NodeTuning(queuedCommands, queuedBytes, snapshotEvery, idleAfter, bytes, holdTimeout, index);
    }

    public NodeTuning withHoldTimeout(Duration time) {
        return new NodeTuning(queuedCommands, queuedBytes, snapshotEvery, idleAfter, loadedBytes, time, index);
    }

    public NodeTuning withIndex(IndexTimeouts timeouts) {
        return new NodeTuning(
                queuedCommands, queuedBytes, snapshotEvery, idleAfter, loadedBytes, holdTimeout, timeouts);
    }
}
