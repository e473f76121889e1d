package io.memoryledger.engine.witness;

import io.memoryledger.engine.store.Database;
import io.memoryledger.engine.store.KeyFolder;
import io.memoryledger.engine.store.ServerSecret;
import io.memoryledger.engine.store.StorageException;
import io.memoryledger.engine.store.TenantTable;
import io.memoryledger.engine.store.WitnessPlace;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Keeps a node from running with a witness of its own, since a restore reads only one. Each node has a mark. The
 * database shows the marks of the running nodes, and each node holds a lock on its mark in the witness. A copy of the
 * witness has all its files, but none of its locks.
 */
final class SharedWitness {
    private static final long LOOK_MILLIS = 50;

    private SharedWitness() {}

    /** The first start makes the signing key. */
    static WitnessFolder join(WitnessPlace place, Database database, KeyFolder keys, ServerSecret secret) {
        WitnessStore store = WitnessStore.open(place, database.nodeMark());
        try {
            // A first node makes the witness before any tenant, so in this order nodes that start at once all pass.
            boolean used = new TenantTable(database.sql()).any();
            if (!store.isFile(WitnessFolder.VERIFIER_FILE)) {
                if (used) {
                    refuseSecond(place, database);
                }
                // Only here: with a new key, none of the checkpoints in a witness would verify.
                WitnessKeys.createSigningKey(keys);
            }
            WitnessFolder folder = WitnessFolder.lock(
                    place, store, keys, secret, "a restore or a check; start the server when that has ended");
            awaitOthers(place, store, database);
            return folder;
        } catch (RuntimeException e) {
            store.close();
            throw e;
        }
    }

    /** A forgotten {@code --witness} is refused even while the other nodes are down. */
    private static void refuseSecond(WitnessPlace place, Database database) {
        if (!database.otherNodes().isEmpty()) {
            throw new StorageException(
                    "there is no witness in " + place + ", and other nodes are running on this"
                            + " database; give the --witness that they use, or mount its storage. If it is lost, stop every node first");
        }
        if (database.shared() && place instanceof WitnessPlace.InFolder folder && !folder.chosen()) {
            throw new StorageException("there is no witness in " + place + ", and this database has been used with one;"
                    + " give that as --witness. If it is lost, give --witness the place for a new one");
        }
    }

    /** A node that is starting or stopping is connected for a moment without its lock. */
    private static void awaitOthers(WitnessPlace place, WitnessStore store, Database database) {
        long deadline = System.nanoTime() + database.holdTimeout().toNanos();
        while (!database.otherNodes().stream().allMatch(store::isLockedBy)) {
            if (System.nanoTime() - deadline > 0) {
                throw new StorageException(
                        "other nodes are running on this database, and not all of them have the witness " + place
                                + "; give every node the same --witness: the witness itself and not a copy. A folder must be on storage whose file locks all of them see");
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(LOOK_MILLIS));
        }
    }
}
