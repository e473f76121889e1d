package io.memoryledger.engine.node;

import io.memoryledger.core.state.Snapshot;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.engine.store.EventTable;
import io.memoryledger.engine.store.Head;
import io.memoryledger.engine.store.SnapshotFiles;
import io.memoryledger.engine.store.TenantRow;
import io.memoryledger.engine.support.Threads;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes snapshots on a thread of its own, and reads them back. A failure costs only time. */
final class Snapshots implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Snapshots.class);

    private final SnapshotFiles files;
    private final ExecutorService writer = Executors.newSingleThreadExecutor(Threads.named("ledger-snapshots"));

    Snapshots(SnapshotFiles files) {
        this.files = files;
    }

    SnapshotFiles files() {
        return files;
    }

    /** The tenant at its snapshot, or else before its first event. */
    SnapshotFiles.Loaded read(EventTable log) {
        Optional<SnapshotFiles.Loaded> loaded = Optional.empty();
        try {
            loaded = files.read(log);
        } catch (IOException e) {
            LOG.warn("Replaying the events instead of using {}: {}", files.fileOf(log.tenant()), e.toString());
        }
        return loaded.orElseGet(() -> new SnapshotFiles.Loaded(new TenantState(), Head.EMPTY));
    }

    CompletableFuture<Void> write(TenantRow tenant, Snapshot snapshot, Head head) {
        return CompletableFuture.runAsync(
                () -> {
                    try {
                        files.write(tenant, snapshot, head);
                    } catch (IOException e) {
                        LOG.warn("{} could not be written: {}", files.fileOf(tenant), e.toString());
                    }
                },
                writer);
    }

    /** Comes after any that is still being written. */
    void drop(TenantRow tenant) {
        CompletableFuture.runAsync(() -> files.drop(tenant), writer).join();
    }

    @Override
    public void close() {
        Threads.finish(writer);
    }
}
