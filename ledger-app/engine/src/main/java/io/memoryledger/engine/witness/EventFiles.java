package io.memoryledger.engine.witness;

import static java.util.Objects.requireNonNull;

import io.memoryledger.engine.store.EventTable;
import io.memoryledger.engine.store.PrivateFiles;
import io.memoryledger.engine.store.StorageException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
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
    private @Nullable Path file;
    private long length;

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
            for (long next = from; next < to; ) {
                EventFrame frame =
                        new EventFrame(next, to, source.between(next, Math.min(to, (next / BLOCK + 1) * BLOCK)));
                write(tenant.blockOf(next).resolve(writer), frame.bytes(mac, tenant.name()));
                next = frame.end();
            }
            done = true;
        } catch (IOException e) {
            throw StorageException.of("the witness " + tenant.path() + " cannot be written", e);
        } finally {
            if (!done) {
                if (file != null && length == 0) {
                    // A full disk must not get one more file for each call.
                    var unused = file.toFile().delete();
                }
                writer = UUID.randomUUID().toString();
                file = null;
            }
        }
    }

    private void write(Path target, ByteBuffer frame) throws IOException {
        if (!target.equals(file)) {
            create(target);
        }
        // Opened each time, or a file that was moved or deleted would go on taking events.
        try (FileChannel channel = FileChannel.open(target, StandardOpenOption.APPEND)) {
            if (channel.size() != length) {
                throw lostWrites();
            }
            while (frame.hasRemaining()) {
                channel.write(frame);
            }
            channel.force(false);
            length += frame.limit();
        } catch (NoSuchFileException e) {
            throw lostWrites();
        }
    }

    private void create(Path target) throws IOException {
        Path block = requireNonNull(target.getParent());
        PrivateFiles.createFolder(block);
        try (FileChannel created = PrivateFiles.openLock(target)) {
            length = created.size();
        }
        for (String above : List.of(".", "..", "../..", "../../..", "../../../..")) {
            PrivateFiles.syncFolder(block.resolve(above));
        }
        file = target;
    }

    private static WitnessException lostWrites() {
        return new WitnessException(
                "its witness has lost what this node gave it",
                "Send the call again, and the witness starts again from the events");
    }
}
