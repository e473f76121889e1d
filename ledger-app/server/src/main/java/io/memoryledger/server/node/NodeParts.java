package io.memoryledger.server.node;

import io.memoryledger.server.store.CommandPath;
import io.memoryledger.server.store.Database;
import io.memoryledger.server.store.ServerSecret;
import java.util.List;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What all of a node's tenants share. */
record NodeParts(
        NodeSettings settings,
        Database database,
        ServerSecret secret,
        CommandPath commands,
        Snapshots snapshots,
        Lanes lanes,
        NodeMeters meters,
        List<NodeExtension> extensions) {

    private static final Logger LOG = LoggerFactory.getLogger(NodeParts.class);

    /** Tells every extension of something that has happened already, and which none of them can undo. */
    void announce(Consumer<NodeExtension> news) {
        for (NodeExtension extension : extensions) {
            try {
                news.accept(extension);
            } catch (RuntimeException e) {
                LOG.warn("{} failed: {}", extension.getClass().getSimpleName(), Failures.describe(e));
            }
        }
    }
}
