package io.memoryledger.engine.node;

import io.memoryledger.api.LedgerException;
import io.memoryledger.engine.store.DataFolder;
import io.memoryledger.engine.store.Database;
import io.memoryledger.engine.store.StorageException;
import io.memoryledger.engine.store.TenantRow;
import io.memoryledger.engine.witness.StoredTree;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.Map;

/** The work that is done on a ledger while its server is stopped. */
public final class Maintenance {
    private Maintenance() {}

    /**
     * What a rebuild did.
     *
     * @param failures for each tenant that could not be replayed, the reason
     */
    public record Rebuilt(int tenants, long events, Map<TenantRow, String> failures) {}

    /** Is told how far a rebuild has come. */
    public interface RebuildListener {
        void reached(long events, long ofEvents);
    }

    /** Drops every snapshot and projection, and makes them again from the events. One bad tenant does not stop it. */
    public static Rebuilt rebuild(NodeSettings settings, RebuildListener progress) {
        try (LedgerNode node = openExisting(settings)) {
            node.snapshots().dropAll();
            node.indexes().dropAll();
            StoredTree.dropAll(node.database().sql());
            Map<Tenant, Long> sizes = new LinkedHashMap<>();
            node.tenants().forEach(tenant -> sizes.put(tenant, tenant.events().count()));
            long events = sizes.values().stream().mapToLong(Long::longValue).sum();
            Map<TenantRow, String> failures = new LinkedHashMap<>();
            long done = 0;
            for (Tenant tenant : sizes.keySet()) {
                long before = done;
                long size = sizes.getOrDefault(tenant, 0L);
                try {
                    // Each event is passed twice: for the state, and for the index.
                    tenant.holder().load(folded -> progress.reached(before + folded / 2, events));
                    node.indexes().build(tenant, indexed -> progress.reached(before + (size + indexed) / 2, events));
                    tenant.evict();
                } catch (LedgerException e) {
                    failures.put(tenant.row(), e.detail());
                }
                done += size;
                progress.reached(done, events);
            }
            return new Rebuilt(sizes.size(), events, failures);
        }
    }

    /** Builds the index afresh, and gives back the room that deleted rows take in the database's files. */
    public static void compact(NodeSettings settings) {
        try (LedgerNode node = openExisting(settings)) {
            node.indexes().compact(node.tenants());
            node.erasures().finishNow();
        }
        DataFolder folder = DataFolder.lock(settings.data());
        try (folder) {
            Database.compact(settings.database());
        }
    }

    private static LedgerNode openExisting(NodeSettings settings) {
        requireLedger(settings);
        return LedgerNode.openForMaintenance(settings);
    }

    /** A mistyped folder must not become a new ledger that was "rebuilt" or "checked". */
    public static void requireLedger(NodeSettings settings) {
        if (settings.database().exclusive() && !Files.exists(settings.data().resolve("ledger.mv.db"))) {
            throw new StorageException("there is no ledger in " + settings.data()
                    + "; give the --data or --database that the server uses");
        }
    }
}
