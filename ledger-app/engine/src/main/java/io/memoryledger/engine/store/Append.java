package io.memoryledger.engine.store;

import io.memoryledger.api.event.AccessEvent;
import io.memoryledger.api.event.AuditEvent;
import io.memoryledger.api.event.Event;
import io.memoryledger.api.event.JobEvent;
import io.memoryledger.api.event.Leaf;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.model.IssuedKey;
import io.memoryledger.core.content.ContentStore;
import io.memoryledger.core.state.TenantState;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that one transaction adds to one tenant: events, their content, and the hashes of new keys. */
public final class Append {
    private final Transaction transaction;
    private final TenantRow tenant;
    private final TenantState state;
    private final PendingContents contents;
    private final List<StoredEvent> events = new ArrayList<>();
    private final Deque<IssuedKey> issued = new ArrayDeque<>();
    private Head head;

    /** {@code state} is the tenant at {@code head}. It runs ahead of the database until the commit. */
    public Append(Transaction transaction, TenantRow tenant, TenantState state, Head head) {
        this.transaction = transaction;
        this.tenant = tenant;
        this.state = state;
        this.head = head;
        contents = new PendingContents(transaction.events(tenant).contents());
    }

    public TenantRow tenant() {
        return tenant;
    }

    public TenantState state() {
        return state;
    }

    public ContentStore contents() {
        return contents;
    }

    public Transaction transaction() {
        return transaction;
    }

    /** Those appended so far. */
    public List<StoredEvent> events() {
        return Collections.unmodifiableList(events);
    }

    /** The content of one of those events, or null if it has none or a later one of them erased it. */
    public @Nullable String contentAt(long sequence) {
        return contents.added(sequence);
    }

    public Head head() {
        return head;
    }

    /** Writes what goes with the events. The transaction is then ready to commit. */
    public void finish() {
        if (state.size() != head.size()) {
            throw new IllegalStateException("the state has " + state.size() + " events, and the log " + head.size());
        }
        contents.write(head.size() - events.size());
        if (events.stream().anyMatch(Append::changesOpenJobs)) {
            new CapturingTenants(transaction.sql()).set(tenant, state.jobs().pending() > 0);
        }
        CredentialTable credentials = new CredentialTable(transaction.sql());
        for (StoredEvent event : events) {
            if (event.recorded().event() instanceof AccessEvent.KeyCreated) {
                credentials.add(tenant, issued.remove());
            } else if (event.recorded().event() instanceof AccessEvent.KeyRotated rotated) {
                if (rotated.graceUntil() == null) {
                    credentials.remove(tenant, rotated.key());
                } else {
                    credentials.retire(tenant, rotated.key(), event.recorded().at(), rotated.graceUntil());
                }
                credentials.add(tenant, issued.remove());
            } else if (event.recorded().event() instanceof AccessEvent.KeyRevoked revoked) {
                credentials.remove(tenant, revoked.key());
            } else if (event.recorded().event() instanceof AuditEvent.ItemsErased) {
                new ErasureTable(transaction.sql()).add(tenant, event.recorded().sequence());
            }
        }
    }

    private static boolean changesOpenJobs(StoredEvent stored) {
        Event event = stored.recorded().event();
        return event instanceof JobEvent.CaptureQueued || event instanceof JobEvent.CaptureEnded;
    }

    /** Takes the secret of each key that is created or rotated, in the order of those events. */
    void issue(IssuedKey key) {
        issued.add(key);
    }

    /** A batch of inserts for events that are folded already, each chained to the one before. */
    PreparedStatement insert(Connection connection, List<RecordedEvent> folded) throws SQLException {
        PreparedStatement insert = connection.prepareStatement("INSERT INTO events (place, leaf) VALUES (?, ?)");
        for (RecordedEvent recorded : folded) {
            byte[] leaf = Leaf.bytesOf(recorded, head.previous());
            StoredEvent event = new StoredEvent(recorded, leaf);
            events.add(event);
            head = head.after(event);
            insert.setLong(1, tenant.place(recorded.sequence()));
            insert.setBytes(2, leaf);
            insert.addBatch();
        }
        return insert;
    }
}
