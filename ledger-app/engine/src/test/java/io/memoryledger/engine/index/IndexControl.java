package io.memoryledger.engine.index;

import static org.awaitility.Awaitility.await;

import io.memoryledger.api.LedgerException;
import io.memoryledger.engine.node.LedgerNode;
import java.time.Duration;

/** Holds a tenant's search index back, or waits for it. */
public final class IndexControl {
    private IndexControl() {}

    /** Only this thread can change the index until it runs the returned step. */
    public static Runnable stall(LedgerNode node, String tenant) {
        var lock = node.indexes().of(node.tenant(tenant)).index().changing;
        lock.lock();
        return lock::unlock;
    }

    public static void awaitDone(LedgerNode node, String tenant) {
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .atMost(Duration.ofMinutes(1))
                .ignoreException(LedgerException.class)
                .until(() -> node.indexes().backlog(node.tenant(tenant)) == 0);
    }
}
