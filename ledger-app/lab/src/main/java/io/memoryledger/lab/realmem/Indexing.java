package io.memoryledger.lab.realmem;

import io.memoryledger.engine.node.LedgerNode;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Without this wait, a figure would depend on how far the embedder happened to have got. */
public final class Indexing {
    private Indexing() {}

    /** Returns once all of the tenant's memories can be found, by meaning too if embeddings are on. */
    public static void awaitDone(LedgerNode node, String tenant) {
        while (node.indexes().backlog(node.tenant(tenant)) > 0) {
            if (node.indexes().embedderFails()) {
                throw new IllegalStateException("memories cannot be embedded; the log says why");
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(2));
        }
    }
}
