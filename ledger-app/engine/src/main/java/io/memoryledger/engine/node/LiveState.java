package io.memoryledger.engine.node;

import io.memoryledger.api.event.AccessEvent;
import io.memoryledger.api.event.Event;
import io.memoryledger.core.state.Key;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.engine.store.EventTable;
import io.memoryledger.engine.store.Head;
import io.memoryledger.engine.store.SnapshotFiles;
import io.memoryledger.engine.store.StoredEvent;
import io.memoryledger.engine.store.TenantRow;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongConsumer;

/** A tenant's state while it is in memory. Its {@link Tenant}'s lock guards all of it but the keys and the size. */
final class LiveState {
    /** A large tenant's snapshot is costly, so it waits until the log has grown by this fraction. */
    private static final int SNAPSHOT_GROWTH = 10;

    private final TenantState state;
    private final Map<String, Key> keys = new ConcurrentHashMap<>();
    private volatile Head head;
    private long snapshotSize;
    private CompletableFuture<Void> snapshotWritten = CompletableFuture.completedFuture(null);

    LiveState(SnapshotFiles.Loaded start) {
        state = start.state();
        head = start.head();
        snapshotSize = head.size();
        state.keys().forEach(key -> keys.put(key.id(), key));
    }

    TenantState state() {
        return state;
    }

    /** Of the committed log, even while a commit is in flight. */
    Head head() {
        return head;
    }

    /** As committed. It takes no lock, so that commands can gather for the next commit during this one. */
    Optional<Key> key(String id) {
        return Optional.ofNullable(keys.get(id));
    }

    /** Folds the stored events that it does not have yet. */
    void catchUp(EventTable log, LongConsumer progress) {
        log.replay(head, event -> {
            fold(event);
            progress.accept(head.size());
        });
    }

    /** Takes in the next stored event. */
    void fold(StoredEvent event) {
        state.evolve(event.recorded());
        committed(event);
    }

    /** Notes that an event which is folded already is now durable. */
    void committed(StoredEvent stored) {
        Event event = stored.recorded().event();
        if (event instanceof AccessEvent.KeyCreated created) {
            publish(created.key());
        } else if (event instanceof AccessEvent.KeyRotated rotated) {
            publish(rotated.key());
        } else if (event instanceof AccessEvent.KeyRevoked revoked) {
            publish(revoked.key());
        }
        head = head.after(stored);
    }

    void snapshotIfDue(Snapshots snapshots, TenantRow tenant, int every) {
        if (head.size() - snapshotSize >= Math.max(every, snapshotSize / SNAPSHOT_GROWTH) && snapshotWritten.isDone()) {
            snapshot(snapshots, tenant);
        }
    }

    /** Starts a snapshot, unless the last one is of this very state. */
    void snapshot(Snapshots snapshots, TenantRow tenant) {
        if (head.size() > snapshotSize) {
            snapshotSize = head.size();
            snapshotWritten = snapshots.write(tenant, state.snapshot(), head);
        }
    }

    CompletableFuture<Void> snapshotWritten() {
        return snapshotWritten;
    }

    private void publish(String keyId) {
        state.key(keyId).ifPresent(key -> keys.put(keyId, key));
    }
}
