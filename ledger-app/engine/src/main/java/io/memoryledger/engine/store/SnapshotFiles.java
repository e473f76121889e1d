package io.memoryledger.engine.store;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.proof.Hash;
import io.memoryledger.core.state.Snapshot;
import io.memoryledger.core.state.TenantState;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import org.springframework.util.FileSystemUtils;
import tools.jackson.core.JacksonException;

/** A node's snapshots, one authenticated file for each tenant. They only save time: the events can always be replayed. */
public final class SnapshotFiles {
    private static final int FORMAT = 1;

    private final Path folder;
    private final ServerSecret secret;

    /** A tenant's state at a head. */
    public record Loaded(TenantState state, Head head) {}

    public SnapshotFiles(Path folder, ServerSecret secret) {
        this.folder = folder;
        this.secret = secret;
    }

    public Path fileOf(TenantRow tenant) {
        return folder.resolve(tenant.number() + ".snapshot");
    }

    /** It is not synced: one that a crash tears fails its HMAC. */
    public void write(TenantRow tenant, Snapshot snapshot, Head head) throws IOException {
        PrivateFiles.createFolder(folder);
        Path draft = draftOf(tenant);
        try {
            try (DataOutputStream file = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(draft)))) {
                file.writeInt(FORMAT);
                DataOutputStream signed = new DataOutputStream(streamOf(tenant).writing(file));
                signed.writeLong(head.size());
                signed.write(requireNonNull(head.hash()).bytes());
                snapshot.writeTo(signed);
                signed.flush();
            }
            Files.move(draft, fileOf(tenant), StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /**
     * The tenant's snapshot, if it has one. The leaf hash at its head ties it to the log, since leaves are chained.
     *
     * @throws IOException if it is damaged, of another version, or not of this log
     */
    public Optional<Loaded> read(EventTable log) throws IOException {
        Path path = fileOf(log.tenant());
        if (!Files.exists(path)) {
            return Optional.empty();
        }
        try (DataInputStream file = new DataInputStream(new BufferedInputStream(Files.newInputStream(path)))) {
            if (file.readInt() != FORMAT) {
                throw new IOException("it is not a snapshot of format " + FORMAT);
            }
            DataInputStream signed = new DataInputStream(streamOf(log.tenant()).reading(file));
            Head head = new Head(signed.readLong(), Hash.fromBytes(signed.readNBytes(Hash.EMPTY_ROOT.bytes().length)));
            if (log.nextAfter(head).isEmpty()) {
                throw new IOException("the log does not have the event that it ends on, number " + (head.size() - 1));
            }
            return Optional.of(new Loaded(Snapshot.read(signed), head));
        } catch (JacksonException e) {
            throw new IOException("another release wrote it", e);
        }
    }

    public void drop(TenantRow tenant) {
        try {
            Files.deleteIfExists(draftOf(tenant));
            Files.deleteIfExists(fileOf(tenant));
        } catch (IOException e) {
            throw StorageException.of(fileOf(tenant) + " cannot be removed", e);
        }
    }

    public void dropAll() {
        try {
            FileSystemUtils.deleteRecursively(folder);
        } catch (IOException e) {
            throw StorageException.of("the snapshots in " + folder + " cannot be removed", e);
        }
    }

    private AuthenticatedStream streamOf(TenantRow tenant) {
        return new AuthenticatedStream(secret.derive("snapshot " + tenant.id()));
    }

    private Path draftOf(TenantRow tenant) {
        return folder.resolve(tenant.number() + ".tmp");
    }
}
