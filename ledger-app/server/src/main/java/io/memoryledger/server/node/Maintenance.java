package io.memoryledger.server.node;

import io.memoryledger.api.LedgerException;
import io.memoryledger.server.cli.Progress;
import io.memoryledger.server.store.DataFolder;
import io.memoryledger.server.store.Database;
import io.memoryledger.server.store.StorageException;
import io.memoryledger.server.store.TenantRow;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.LongConsumer;
import me.tongfei.progressbar.ProgressBar;

/** The work that is done on a ledger while its server is stopped. */
public final class Maintenance {
    private Maintenance() {}

    /**
     * What a rebuild did.
     *
     * @param failures for each tenant that could not be replayed, the reason
     */
    public record Rebuilt(int tenants, long events, Map<TenantRow, String> failures) {}

    /** Drops every snapshot and projection, and makes them again from the events. One bad tenant does not stop it. */
    public static Rebuilt rebuild(NodeSettings settings, PrintWriter progress) {
        try (LedgerNode node = openExisting(settings)) {
            node.snapshots().dropAll();
            node.extensions().forEach(NodeExtension::dropProjections);
            Map<Tenant, Long> sizes = new LinkedHashMap<>();
            node.tenants().forEach(tenant -> sizes.put(tenant, tenant.events().count()));
            long events = sizes.values().stream().mapToLong(Long::longValue).sum();
            Map<TenantRow, String> failures = new LinkedHashMap<>();
            // Each event is passed once for the state, and once for each extension.
            long passes = 1L + node.extensions().size();
            try (ProgressBar bar = Progress.bar("Rebuilding", events, progress)) {
                sizes.forEach((tenant, size) -> {
                    long before = bar.getCurrent();
                    try {
                        rebuild(node, tenant, size, steps -> bar.stepTo(before + steps / passes));
                    } catch (LedgerException e) {
                        failures.put(tenant.row(), e.detail());
                    }
                    bar.stepTo(before + size);
                });
            }
            return new Rebuilt(sizes.size(), events, failures);
        }
    }

    /** Removes erased text from the index and from the database's files. */
    public static void compact(NodeSettings settings) {
        try (LedgerNode node = openExisting(settings)) {
            node.extensions().forEach(NodeExtension::compact);
        }
        DataFolder folder = DataFolder.lock(settings.data());
        try (folder) {
            Database.compact(settings.database());
        }
    }

    private static void rebuild(LedgerNode node, Tenant tenant, long size, LongConsumer steps) {
        tenant.residence().load(steps);
        long done = size;
        for (NodeExtension extension : node.extensions()) {
            long before = done;
            extension.rebuild(tenant, events -> steps.accept(before + Math.min(events, size)));
            done += size;
        }
        tenant.evict();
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
