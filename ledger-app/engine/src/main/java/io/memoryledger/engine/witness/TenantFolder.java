package io.memoryledger.engine.witness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.Json;
import io.memoryledger.api.proof.Checkpoint;
import io.memoryledger.api.proof.VerificationException;
import io.memoryledger.engine.store.StorageException;
import java.time.Instant;
import java.util.Optional;
import javax.crypto.Mac;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * One tenant's attestations. Each is a new file that only one node can create, so nodes take turns without a lock, and
 * one that freezes holds nobody up.
 */
public final class TenantFolder {
    private static final int JOURNAL_FORMAT = 1;
    private static final int FORMAT = 2;
    private static final String HEAD = "head-";
    private static final String CHECKPOINT = "checkpoint";
    private static final int READS = 100;

    private final WitnessStore store;
    private final String name;
    private final WitnessKeys keys;
    private volatile @Nullable Attestation known;

    private record HeadFile(
            int format, String checkpoint, @Nullable String journal, Instant signedAt, String mac) {}

    TenantFolder(WitnessStore store, String name, WitnessKeys keys) {
        this.store = store;
        this.name = name;
        this.keys = keys;
    }

    /** Where it is, from the top of the witness. */
    public String path() {
        return WitnessFolder.TENANTS + "/" + name;
    }

    /** Stands for the tenant in file names. */
    public String name() {
        return name;
    }

    public SafeguardJournal journal() {
        return new SafeguardJournal(this, keys);
    }

    /**
     * Empty for a tenant that it has never witnessed.
     *
     * @throws WitnessException if its files were altered or removed
     */
    public Optional<Attestation> newest() {
        requireMounted();
        for (int attempt = 0; attempt < READS; attempt++) {
            boolean witnessed = store.isFile(pathOf(CHECKPOINT));
            long generation = newestGeneration();
            if (generation == 0 && !witnessed) {
                return Optional.empty();
            }
            // If it is gone, a newer one has taken its place, unless it was removed.
            Optional<byte[]> head = store.read(pathOf(HEAD + generation));
            if (head.isPresent()) {
                return Optional.of(parse(generation, head.get()));
            }
        }
        throw damaged("its head file is missing");
    }

    /**
     * Signs the checkpoint and keeps it durably, unless another node has gone on from {@code previous} first. The events
     * that it covers must be here already.
     */
    public Optional<Attestation> advance(@Nullable Attestation previous, Checkpoint checkpoint, Instant now) {
        long generation = previous == null ? 1 : previous.generation() + 1;
        Attestation next = new Attestation(generation, checkpoint.sign(keys.signing()), checkpoint, null, now);
        // A node that was frozen can take a name that others have used and removed since.
        if (!store.create(pathOf(HEAD + generation), Json.STRICT.writeValueAsBytes(fileOf(next)))
                || newestGeneration() != generation) {
            return Optional.empty();
        }
        known = next;
        tidy(next);
        return Optional.of(next);
    }

    /** An empty mount point would pass for a new witness, and keep events where no restore finds them. */
    void requireMounted() {
        if (!store.isFile(WitnessFolder.VERIFIER_FILE)) {
            throw new StorageException("the witness's " + WitnessFolder.VERIFIER_FILE
                    + " has gone since the start; bring its storage back");
        }
    }

    public void dropEvents() {
        store.delete(eventsPath());
    }

    WitnessStore store() {
        return store;
    }

    String pathOf(String file) {
        return path() + "/" + file;
    }

    String eventsPath() {
        return pathOf("events");
    }

    String blockOf(long sequence) {
        return eventsPath() + "/" + sequence / EventFiles.BLOCK * EventFiles.BLOCK;
    }

    Mac eventMac() {
        return keys.secret().mac("witnessed events");
    }

    WitnessException damaged(String finding) {
        return new WitnessException(
                "its witness " + name() + " is damaged: " + finding,
                "Put that folder back from a copy; or, if you trust the database, move it away, and the witness starts again from the events");
    }

    /** Leaves a plain copy of the checkpoint for other tools. Nothing here reads it, so it is not synced. */
    private void tidy(Attestation newest) {
        store.replace(pathOf(CHECKPOINT), newest.note().getBytes(UTF_8));
        for (String file : store.list(path())) {
            if (generationOf(file) > 0 && generationOf(file) < newest.generation()) {
                store.delete(pathOf(file));
            }
        }
    }

    private Attestation parse(long generation, byte[] bytes) {
        Attestation last = known;
        try {
            HeadFile file = Json.STRICT.readValue(bytes, HeadFile.class);
            if (last != null && fileOf(last).equals(file)) {
                return last;
            }
            if (file == null
                    || !macOf(generation, file.checkpoint(), file.journal(), file.signedAt())
                            .equals(file.mac())
                    || file.format() != formatWith(file.journal())) {
                throw damaged(HEAD + generation + " was altered, or written with another secret or by a later release");
            }
            Attestation read = new Attestation(
                    generation,
                    file.checkpoint(),
                    Checkpoint.verify(file.checkpoint(), keys.verifier()),
                    file.journal(),
                    file.signedAt());
            // The node that wrote it may not have made its name durable yet.
            store.sync(path());
            known = read;
            return read;
        } catch (JacksonException | VerificationException e) {
            throw damaged(HEAD + generation + " is not a checkpoint of this server's");
        }
    }

    private HeadFile fileOf(Attestation head) {
        return new HeadFile(
                formatWith(head.journal()),
                head.note(),
                head.journal(),
                head.signedAt(),
                macOf(head.generation(), head.note(), head.journal(), head.signedAt()));
    }

    private static int formatWith(@Nullable String journal) {
        return journal == null ? FORMAT : JOURNAL_FORMAT;
    }

    private String macOf(long generation, String note, @Nullable String journal, Instant signedAt) {
        return keys.authenticate("%s %s %s %s %s"
                .formatted(name(), generation, requireNonNullElse(journal, "events"), signedAt, note)
                .getBytes(UTF_8));
    }

    private long newestGeneration() {
        return store.list(path()).stream()
                .mapToLong(TenantFolder::generationOf)
                .max()
                .orElse(0);
    }

    private static long generationOf(String name) {
        return name.matches(HEAD + "[1-9][0-9]{0,17}") ? Long.parseLong(name.substring(HEAD.length())) : 0;
    }
}
