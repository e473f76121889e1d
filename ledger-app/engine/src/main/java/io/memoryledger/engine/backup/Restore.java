package io.memoryledger.engine.backup;

import io.memoryledger.api.model.IssuedKey;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.engine.store.DataFolder;
import io.memoryledger.engine.store.Database;
import io.memoryledger.engine.store.KeyFolder;
import io.memoryledger.engine.store.ServerSecret;
import io.memoryledger.engine.store.SnapshotFiles;
import io.memoryledger.engine.store.StorageException;
import io.memoryledger.engine.store.TenantRow;
import io.memoryledger.engine.store.TenantTable;
import io.memoryledger.engine.store.Transaction;
import io.memoryledger.engine.witness.Attestation;
import io.memoryledger.engine.witness.EventFiles;
import io.memoryledger.engine.witness.StoredTree;
import io.memoryledger.engine.witness.TenantFolder;
import io.memoryledger.engine.witness.WitnessFolder;
import io.memoryledger.engine.witness.WitnessKeys;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.util.FileSystemUtils;

/** Brings a backup into an empty database, whole or not at all, followed by the witness's later events. */
public final class Restore {
    private final BackupFile file;
    private final NodeSettings settings;
    private final KeyFolder keys;
    private final ServerSecret secret;

    private Restore(BackupFile file, NodeSettings settings) throws IOException {
        this.file = file;
        this.settings = settings;
        keys = new KeyFolder(settings.keys());
        secret = secretFor(file.header(), keys);
        file.authenticate(secret);
    }

    /**
     * Restores every tenant that has not been deleted since.
     *
     * @param acceptLoss go ahead for tenants whose witness is missing or of no use
     * @throws StorageException with what to do, if it cannot; no event is then stored
     */
    public static List<RestoredTenant> run(Path backup, NodeSettings settings, boolean acceptLoss) throws IOException {
        return new Restore(BackupFile.open(backup), settings).run(acceptLoss);
    }

    private List<RestoredTenant> run(boolean acceptLoss) throws IOException {
        DataFolder data = DataFolder.lock(settings.data());
        try (data;
                WitnessFolder witness = WitnessFolder.takeOver(settings.witnessPlace(), keys, secret);
                Database database = Database.open(settings.database())) {
            requireEmpty(database.sql());
            RestorePlanner planner = new RestorePlanner(settings, witness, acceptLoss);
            witness.deletions().removeMarked(witness.others(List.of()));
            BackupRecords.read(file, secret, new WithoutDeletedTenants(planner, witness.deletions()));
            Map<String, TenantPlan> plans = planner.finish();
            ServerSecret.of(database, keys);
            // What an earlier database left here may hold text that has been erased since.
            new SnapshotFiles(settings.data().resolve("snapshots"), secret).dropAll();
            FileSystemUtils.deleteRecursively(settings.data().resolve("index"));
            try (Transaction transaction = database.begin()) {
                StoredTree.dropAll(transaction.sql());
                BackupLoader loader = new BackupLoader(transaction, plans, witness);
                BackupRecords.read(file, secret, new WithoutDeletedTenants(loader, witness.deletions()));
                loader.finish();
                // The witness goes first: after a crash in between, the database is still empty and takes another
                // restore.
                planner.useless().forEach(witness::setAside);
                for (TenantPlan plan : plans.values()) {
                    announce(plan, witness, transaction);
                }
                transaction.commit();
            }
            return plans.values().stream().map(TenantPlan::report).toList();
        }
    }

    /** Gives the witness the events that it lacks, and the new log's checkpoint. */
    private void announce(TenantPlan plan, WitnessFolder witness, Transaction transaction) {
        RestoredTenant report = plan.report();
        IssuedKey key = plan.newKey();
        if (key != null) {
            new KeyFolder(settings.issuedKeys()).write(TenantPlan.fileNameOf(key), key.key());
        }
        Attestation replaced = plan.witnessed();
        TenantFolder folder = witness.of(report.tenant());
        long kept = replaced == null || replaced.keptEvents() == 0 ? 0 : report.events() + report.recovered();
        if (kept == 0) {
            // What no checkpoint vouches for may be of a history that does not go on.
            folder.dropEvents();
        }
        TenantRow row = new TenantTable(transaction.sql()).find(report.tenant()).orElseThrow();
        new EventFiles(folder)
                .append(kept, plan.checkpoint().size(), EventFiles.LeafSource.of(transaction.events(row)));
        if (folder.advance(replaced, plan.checkpoint(), settings.clock().instant())
                .isEmpty()) {
            throw new StorageException(
                    "a running server has written to the witness; stop every node, and restore again");
        }
        // PostgreSQL ends a transaction that stays silent, and there may be thousands of tenants.
        transaction.sql().execute("SELECT 1");
    }

    private void requireEmpty(JdbcTemplate sql) {
        if (!sql.queryForList("SELECT place FROM events LIMIT 1", Long.class).isEmpty()) {
            throw new StorageException("the database " + settings.database()
                    + " holds a ledger already, and a restore overwrites nothing; "
                    + (settings.database().exclusive()
                            ? "move " + settings.data().resolve("ledger.mv.db")
                                    + " away, or give a new --data with the same --keys and --witness"
                            : "give --database a new, empty one"));
        }
    }

    private static ServerSecret secretFor(BackupFile.Header header, KeyFolder keys) {
        Optional<ServerSecret> secret = ServerSecret.read(keys);
        Map<String, Optional<Boolean>> fits = new LinkedHashMap<>();
        fits.put(ServerSecret.FILE, secret.map(found -> HexFormat.of()
                .formatHex(found.fingerprint())
                .equals(header.secret())));
        fits.put(WitnessKeys.SIGNING_FILE, WitnessKeys.readSigningKey(keys).map(found -> found.verifierKey()
                .format()
                .equals(header.verifierKey())));
        String problems = fits.entrySet().stream()
                .filter(file -> !file.getValue().orElse(false))
                .map(file -> keys.path().resolve(file.getKey())
                        + (file.getValue().isEmpty() ? " is missing" : " is another ledger's"))
                .collect(Collectors.joining(", and "));
        if (!problems.isEmpty()) {
            throw new StorageException(problems
                    + ". A backup holds no secrets: give --keys the keys folder of the server that it was taken from");
        }
        return secret.orElseThrow();
    }
}
