package io.memoryledger.engine.witness;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.proof.Hash;
import io.memoryledger.api.proof.SigningKey;
import io.memoryledger.engine.store.KeyFolder;
import io.memoryledger.engine.store.ServerSecret;
import io.memoryledger.engine.store.StorageException;
import io.memoryledger.engine.store.WitnessPlace;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** The top of a witness, with one folder for each tenant. */
public final class WitnessFolder implements AutoCloseable {
    static final String VERIFIER_FILE = "verifier.key";
    static final String TENANTS = "tenants";
    static final String SET_ASIDE = "set-aside";
    private static final int READABLE_NAME = 32;

    private final WitnessStore store;
    private final WitnessKeys keys;

    WitnessFolder(WitnessStore store, WitnessKeys keys) {
        this.store = store;
        this.keys = keys;
    }

    /** Opens it for work that no running server may see. */
    public static WitnessFolder takeOver(WitnessPlace place, KeyFolder keyFolder, ServerSecret secret) {
        WitnessStore store = WitnessStore.openAlone(place);
        try {
            return lock(place, store, keyFolder, secret, "a running server; stop every node first");
        } catch (RuntimeException e) {
            store.close();
            throw e;
        }
    }

    /** Refuses another ledger's witness, and one that {@code rival} is using. */
    static WitnessFolder lock(
            WitnessPlace place, WitnessStore store, KeyFolder keyFolder, ServerSecret secret, String rival) {
        Path keyFile = keyFolder.path().resolve(WitnessKeys.SIGNING_FILE);
        SigningKey signing = WitnessKeys.readSigningKey(keyFolder)
                .orElseThrow(() -> new StorageException(keyFile
                        + " is missing; put it back, or give --keys the folder that goes with the witness " + place));
        String verifier = signing.verifierKey().format();
        if (!store.isFile(VERIFIER_FILE)) {
            store.create(VERIFIER_FILE, (verifier + "\n").getBytes(UTF_8));
        }
        if (!new String(store.read(VERIFIER_FILE).orElseThrow(), UTF_8).contains(verifier)) {
            throw new StorageException("the witness " + place + " is another ledger's: it was not signed with "
                    + keyFile + "; give the --witness and --keys that belong together");
        }
        if (!store.lock()) {
            throw new StorageException("the witness " + place + " is in use by " + rival);
        }
        return new WitnessFolder(store, new WitnessKeys(signing, secret));
    }

    void checkWritable() {
        // An empty mount point would take the write.
        if (!store.isFile(VERIFIER_FILE)) {
            throw new StorageException("the witness has no " + VERIFIER_FILE + "; is its storage mounted?");
        }
        String trial = ".write-check-" + UUID.randomUUID();
        store.create(trial, new byte[1]);
        store.delete(trial);
    }

    public WitnessKeys keys() {
        return keys;
    }

    public DeletionMarks deletions() {
        return new DeletionMarks(store, keys);
    }

    public TenantFolder of(String tenant) {
        // An id can hold any character, and some file systems ignore letter case.
        String readable = tenant.replaceAll("[^A-Za-z0-9_-]", "_");
        String name = readable.substring(0, Math.min(readable.length(), READABLE_NAME)) + "-"
                + HexFormat.of().formatHex(Hash.ofLeaf(tenant.getBytes(UTF_8)).bytes(), 0, 16);
        return new TenantFolder(store, name, keys);
    }

    /** The folders of all tenants but these. */
    public List<TenantFolder> others(Collection<String> tenants) {
        Set<String> known = tenants.stream().map(tenant -> of(tenant).name()).collect(Collectors.toSet());
        return store.list(TENANTS).stream()
                .filter(name -> !known.contains(name))
                .map(name -> new TenantFolder(store, name, keys))
                .filter(folder -> !store.isFile(folder.path()))
                .toList();
    }

    /** Keeps a tenant's folder as evidence, and lets its witness start again from the events. */
    public void setAside(TenantFolder tenant) {
        store.move(tenant.path(), SET_ASIDE + "/" + tenant.name() + "-" + UUID.randomUUID());
    }

    @Override
    public void close() {
        store.close();
    }
}
