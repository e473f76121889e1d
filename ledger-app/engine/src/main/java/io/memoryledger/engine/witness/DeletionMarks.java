package io.memoryledger.engine.witness;

import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * The witness's memory of deleted tenants, which keeps a backup or an older database from bringing one back. A mark is
 * a file named by an HMAC of the tenant's first event. So it tells nothing, cannot be forged, outlasts restores, and
 * does not concern a later tenant of the same id.
 */
public final class DeletionMarks {
    private static final String MARKS = "deleted";
    private static final String REMOVING = "removing";

    private final WitnessStore store;
    private final WitnessKeys keys;

    DeletionMarks(WitnessStore store, WitnessKeys keys) {
        this.store = store;
        this.keys = keys;
    }

    public boolean any() {
        return !store.list(MARKS).isEmpty();
    }

    public boolean cover(byte[] firstLeaf) {
        return store.isFile(nameOf(firstLeaf));
    }

    void add(TenantFolder tenant, byte[] firstLeaf) {
        tenant.requireMounted();
        store.create(nameOf(firstLeaf), new byte[1]);
        // Another node may have made it, and not yet made it durable.
        store.sync(MARKS);
    }

    /** Removes what the witness has under a deleted tenant's id, unless that is a later tenant's. */
    void removeFolder(TenantFolder tenant) {
        tenant.requireMounted();
        byte[] first = new WitnessedEvents(tenant).find(0);
        if (first == null || cover(first)) {
            // Moved first, since half a folder would stop a restore as a damaged one.
            store.move(tenant.path(), REMOVING + "/" + tenant.name() + "/" + UUID.randomUUID());
            store.list(WitnessFolder.SET_ASIDE).stream()
                    .filter(name -> name.startsWith(tenant.name()))
                    .forEach(name -> store.delete(WitnessFolder.SET_ASIDE + "/" + name));
        }
        store.delete(REMOVING + "/" + tenant.name());
    }

    /** Finishes the deletions that were marked just before the database was lost. */
    public void removeMarked(List<TenantFolder> tenants) {
        if (any()) {
            tenants.stream()
                    .filter(tenant -> Optional.ofNullable(new WitnessedEvents(tenant).find(0))
                            .filter(this::cover)
                            .isPresent())
                    .forEach(this::removeFolder);
            store.delete(REMOVING);
        }
    }

    private String nameOf(byte[] firstLeaf) {
        return MARKS + "/"
                + HexFormat.of().formatHex(keys.secret().mac("deleted tenants").doFinal(firstLeaf));
    }
}
