package io.memoryledger.engine.witness;

import io.memoryledger.engine.store.Database;
import io.memoryledger.engine.store.KeyFolder;
import io.memoryledger.engine.store.ServerSecret;
import io.memoryledger.engine.store.StorageException;
import io.memoryledger.engine.store.TenantTable;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Keeps a node from running with a witness of its own, since a restore reads only one. Each node has a mark. The
 * database shows the marks of the running nodes, and each node locks the byte of its mark in the witness. A copy of the
 * folder has all its files, but none of its locks.
 */
final class SharedWitness {
    private static final long LOOK_MILLIS = 50;

    private SharedWitness() {}

    static WitnessFolder join(Path path, Database database, KeyFolder keys, ServerSecret secret) {
        // A first node makes the witness before any tenant, so in this order nodes that start at once all pass.
        if (!database.otherNodes().isEmpty()
                && !new TenantTable(database.sql()).all().isEmpty()
                && WitnessFolder.isNew(path)) {
            throw new StorageException(
                    "there is no witness in " + path + ", and other nodes are running on this"
                            + " database; give the --witness that they use, or mount its storage. If it is lost, stop every node first");
        }
        WitnessFolder folder = WitnessFolder.join(path, keys, secret, database.nodeMark());
        try {
            awaitOthers(path, folder, database);
            return folder;
        } catch (RuntimeException e) {
            folder.close();
            throw e;
        }
    }

    /** A node that is starting or stopping is connected for a moment without its lock. */
    private static void awaitOthers(Path path, WitnessFolder folder, Database database) {
        long deadline = System.nanoTime() + database.holdTimeout().toNanos();
        while (!database.otherNodes().stream().allMatch(folder::isJoinedBy)) {
            if (System.nanoTime() - deadline > 0) {
                throw new StorageException(
                        "other nodes are running on this database, and not all of them have the witness " + path
                                + "; give every node the same --witness: the folder itself and not a copy, on storage whose file locks all of them see");
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(LOOK_MILLIS));
        }
    }
}
