package io.memoryledger.engine.witness;

import io.memoryledger.engine.store.EventTable;
import io.memoryledger.engine.store.StorageException;
import java.util.List;
import java.util.UUID;
import javax.crypto.Mac;
import org.jspecify.annotations.Nullable;

/**
 * Writes a tenant's events to {@code events/<block>/<writer>}. No two writers share a file, so they need no lock and a
 * frozen one holds nobody up. After a failure it takes a new name, so nothing ever follows a torn frame.
 */
public final class EventFiles {
    /** The events in each folder. A load reads the last folder. */
    static final int BLOCK = 4_096;

    private final TenantFolder tenant;
    private final Mac mac;
    private String writer = UUID.randomUUID().toString();
    private @Nullable String file;
    private long length;
    private long end;

    /** Gives the stored bytes of exactly the events in {@code [from, to)}. */
    public interface LeafSource {
        List<byte[]> between(long from, long to);

        static LeafSource of(EventTable log) {
            return (from, to) -> {
                List<byte[]> leaves = log.leaves(from, (int) (to - from));
                if (from + leaves.size() < to) {
                    throw new WitnessException("its event " + (from + leaves.size()) + " is not in the database");
                }
                return leaves;
            };
        }
    }

    public EventFiles(TenantFolder tenant) {
        this.tenant = tenant;
        mac = tenant.eventMac();
    }

    /** Makes the events in {@code [from, to)} durable. They count all or not at all, so a commit must end at {@code to}. */
    public void append(long from, long to, LeafSource source) {
        boolean done = false;
        try {
            tenant.requireMounted();
            if (from < end) {
                // It may be going back to a block in which it has a file already.
                giveUpFile();
            }
            for (long next = from; next < to; ) {
                EventFrame frame =
                        new EventFrame(next, to, source.between(next, Math.min(to, (next / BLOCK + 1) * BLOCK)));
                write(tenant.blockOf(next) + "/" + writer, frame.bytes(mac, tenant.name()));
                next = frame.end();
            }
            end = to;
            done = true;
        } finally {
            if (!done) {
                giveUpFile();
            }
        }
    }

    private void write(String target, byte[] frame) {
        if (!target.equals(file)) {
            file = target;
            length = 0;
        }
        if (!tenant.store().append(target, length, frame)) {
            throw lostWrites();
        }
        length += frame.length;
    }

    private void giveUpFile() {
        String empty = length == 0 ? file : null;
        writer = UUID.randomUUID().toString();
        file = null;
        try {
            if (empty != null) {
                // A full disk must not get one more file for each call.
                tenant.store().delete(empty);
            }
        } catch (StorageException stillFailing) {
            // The first failure is the one to report.
        }
    }

    private static WitnessException lostWrites() {
        return new WitnessException(
                "its witness has lost what this node gave it",
                "Send the call again, and the witness starts again from the events");
    }
}
