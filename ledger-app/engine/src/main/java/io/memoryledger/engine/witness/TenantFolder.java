package io.memoryledger.engine.witness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.Json;
import io.memoryledger.api.proof.Checkpoint;
import io.memoryledger.api.proof.VerificationException;
import io.memoryledger.engine.store.PrivateFiles;
import io.memoryledger.engine.store.StorageException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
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

    private final Path path;
    private final Path verifierFile;
    private final WitnessKeys keys;
    private volatile @Nullable Attestation known;

    private record HeadFile(
            int format, String checkpoint, @Nullable String journal, Instant signedAt, String mac) {}

    TenantFolder(Path path, Path verifierFile, WitnessKeys keys) {
        this.path = path;
        this.verifierFile = verifierFile;
        this.keys = keys;
    }

    public Path path() {
        return path;
    }

    /** Stands for the tenant in file names. */
    public String name() {
        return String.valueOf(path.getFileName());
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
            boolean witnessed = Files.exists(path.resolve(CHECKPOINT));
            long generation = newestGeneration();
            if (generation == 0 && !witnessed) {
                return Optional.empty();
            }
            try {
                return Optional.of(parse(generation, Files.readAllBytes(path.resolve(HEAD + generation))));
            } catch (NoSuchFileException replacedMeanwhile) {
                // A newer one has taken its place, unless it was removed.
            } catch (IOException e) {
                throw StorageException.of("the witness " + path + " cannot be read", e);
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
        try {
            Attestation next = new Attestation(generation, checkpoint.sign(keys.signing()), checkpoint, null, now);
            PrivateFiles.create(path.resolve(HEAD + generation), Json.STRICT.writeValueAsBytes(fileOf(next)));
            // A node that was frozen can take a name that others have used and removed since.
            if (newestGeneration() != generation) {
                return Optional.empty();
            }
            known = next;
            tidy(next);
            return Optional.of(next);
        } catch (FileAlreadyExistsException anotherNodeWasFirst) {
            return Optional.empty();
        } catch (IOException e) {
            throw StorageException.of("the witness " + path + " cannot be written", e);
        }
    }

    /** An empty mount point would pass for a new witness, and keep events where no restore finds them. */
    void requireMounted() {
        if (!Files.exists(verifierFile)) {
            throw new StorageException(verifierFile + " has gone since the start; bring the witness's storage back");
        }
    }

    public Path eventsPath() {
        return path.resolve("events");
    }

    Path blockOf(long sequence) {
        return eventsPath().resolve(Long.toString(sequence / EventFiles.BLOCK * EventFiles.BLOCK));
    }

    Mac eventMac() {
        return keys.secret().mac("witnessed events");
    }

    WitnessException damaged(String finding) {
        return new WitnessException(
                "its witness " + name() + " is damaged: " + finding,
                "Put that folder back from a copy; or, if you trust the database, move it away, and the witness starts again from the events");
    }

    static List<Path> list(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        } catch (NoSuchFileException e) {
            return List.of();
        } catch (IOException e) {
            throw StorageException.of("the witness " + folder + " cannot be read", e);
        }
    }

    /** Leaves a plain copy of the checkpoint for other tools. Nothing here reads it, so it is not synced. */
    private void tidy(Attestation newest) throws IOException {
        Path draft = Files.writeString(Files.createTempFile(path, ".", ".tmp"), newest.note());
        Files.move(draft, path.resolve(CHECKPOINT), StandardCopyOption.ATOMIC_MOVE);
        for (Path file : list(path)) {
            if (generationOf(file) > 0 && generationOf(file) < newest.generation()) {
                Files.deleteIfExists(file);
            }
        }
    }

    private Attestation parse(long generation, byte[] bytes) throws IOException {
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
            PrivateFiles.syncFolder(path);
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
        return list(path).stream().mapToLong(TenantFolder::generationOf).max().orElse(0);
    }

    private static long generationOf(Path file) {
        String name = String.valueOf(file.getFileName());
        return name.matches(HEAD + "[1-9][0-9]{0,17}") ? Long.parseLong(name.substring(HEAD.length())) : 0;
    }
}
