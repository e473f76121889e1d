package io.memoryledger.engine.witness;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.proof.Hash;
import io.memoryledger.api.proof.SigningKey;
import io.memoryledger.engine.store.KeyFolder;
import io.memoryledger.engine.store.PrivateFiles;
import io.memoryledger.engine.store.ServerSecret;
import io.memoryledger.engine.store.StorageException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;

/** The {@code --witness} folder, with one folder for each tenant. */
public final class WitnessFolder implements AutoCloseable {
    private static final String VERIFIER_FILE = "verifier.key";
    private static final int READABLE_NAME = 32;

    private final Path path;
    private final WitnessKeys keys;
    private final FileChannel lock;

    private WitnessFolder(Path path, WitnessKeys keys, FileChannel lock) {
        this.path = path;
        this.keys = keys;
        this.lock = lock;
    }

    /** Whether no node has used it yet. */
    static boolean isNew(Path path) {
        return !Files.exists(path.resolve(VERIFIER_FILE));
    }

    /** Opens it for one of any number of nodes. The first start makes the signing key. */
    static WitnessFolder join(Path path, KeyFolder keyFolder, ServerSecret secret, int mark) {
        // With a new key, none of the checkpoints that are kept here would verify.
        if (isNew(path)) {
            WitnessKeys.createSigningKey(keyFolder);
        }
        // Each node locks two bytes, where work that must be alone locks them all.
        WitnessFolder folder = open(
                path, keyFolder, secret, 2L * mark, 1, "a restore or a check; start the server when that has ended");
        try {
            // Others look at the second byte by locking it for an instant, so this may have to wait.
            while (!tryLock(folder.lock, 2L * mark + 1, 1)) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
            }
            return folder;
        } catch (IOException e) {
            folder.close();
            throw StorageException.of("the witness folder " + path + " is not usable", e);
        }
    }

    /** Whether the node with this mark has this very folder open. */
    boolean isJoinedBy(int mark) {
        try (FileLock free = lock.tryLock(2L * mark + 1, 1, true)) {
            return free == null;
        } catch (OverlappingFileLockException heldInThisProcess) {
            return true;
        } catch (IOException e) {
            throw StorageException.of("the witness folder " + path + " is not usable", e);
        }
    }

    /** Opens it for work that no running server may see. */
    public static WitnessFolder takeOver(Path path, KeyFolder keyFolder, ServerSecret secret) {
        return open(path, keyFolder, secret, 0, Long.MAX_VALUE, "a running server; stop every node first");
    }

    private static WitnessFolder open(
            Path path, KeyFolder keyFolder, ServerSecret secret, long from, long bytes, String rival) {
        Path keyFile = keyFolder.path().resolve(WitnessKeys.SIGNING_FILE);
        SigningKey signing = WitnessKeys.readSigningKey(keyFolder)
                .orElseThrow(() -> new StorageException(keyFile
                        + " is missing; put it back, or give --keys the folder that goes with the witness " + path));
        try {
            PrivateFiles.createFolder(path);
            Path verifierFile = path.resolve(VERIFIER_FILE);
            String verifier = signing.verifierKey().format();
            if (!Files.exists(verifierFile)) {
                PrivateFiles.write(verifierFile, (verifier + "\n").getBytes(UTF_8));
            } else if (!Files.readString(verifierFile).contains(verifier)) {
                throw new StorageException("the witness " + path + " is another ledger's: it was not signed with "
                        + keyFile + "; give the --witness and --keys that belong together");
            }
            FileChannel lock = PrivateFiles.openLock(path.resolve(".lock"));
            if (!tryLock(lock, from, bytes)) {
                lock.close();
                throw new StorageException("the witness " + path + " is in use by " + rival);
            }
            return new WitnessFolder(path, new WitnessKeys(signing, secret), lock);
        } catch (IOException e) {
            throw StorageException.of("the witness folder " + path + " is not usable", e);
        }
    }

    private static boolean tryLock(FileChannel file, long from, long bytes) throws IOException {
        try {
            return file.tryLock(from, bytes, false) != null;
        } catch (OverlappingFileLockException heldInThisProcess) {
            return false;
        }
    }

    public WitnessKeys keys() {
        return keys;
    }

    public TenantFolder of(String tenant) {
        // An id can hold any character, and some file systems ignore letter case.
        String readable = tenant.replaceAll("[^A-Za-z0-9_-]", "_");
        String name = readable.substring(0, Math.min(readable.length(), READABLE_NAME)) + "-"
                + HexFormat.of().formatHex(Hash.ofLeaf(tenant.getBytes(UTF_8)).bytes(), 0, 16);
        return new TenantFolder(path.resolve("tenants").resolve(name), path.resolve(VERIFIER_FILE), keys);
    }

    /** The folders of all tenants but these. */
    public List<TenantFolder> others(Collection<String> tenants) {
        Set<Path> known = tenants.stream().map(tenant -> of(tenant).path()).collect(Collectors.toSet());
        return TenantFolder.list(path.resolve("tenants")).stream()
                .filter(folder -> Files.isDirectory(folder) && !known.contains(folder))
                .map(folder -> new TenantFolder(folder, path.resolve(VERIFIER_FILE), keys))
                .toList();
    }

    /** Keeps a tenant's folder as evidence, and lets its witness start again from the events. */
    public void setAside(TenantFolder tenant) {
        try {
            if (Files.exists(tenant.path())) {
                PrivateFiles.createFolder(path.resolve("set-aside"));
                Files.move(tenant.path(), path.resolve("set-aside").resolve(tenant.name() + "-" + UUID.randomUUID()));
            }
        } catch (IOException e) {
            throw StorageException.of(tenant.path() + " cannot be set aside", e);
        }
    }

    @Override
    public void close() {
        try {
            lock.close();
        } catch (IOException e) {
            throw StorageException.of("the witness folder " + path + " could not be unlocked", e);
        }
    }
}
