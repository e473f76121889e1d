package io.memoryledger.engine.check;

import static java.util.Objects.requireNonNull;

import io.memoryledger.engine.node.Maintenance;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.engine.store.DataFolder;
import io.memoryledger.engine.store.Database;
import io.memoryledger.engine.store.KeyFolder;
import io.memoryledger.engine.store.ServerSecret;
import io.memoryledger.engine.store.TenantRow;
import io.memoryledger.engine.store.TenantTable;
import io.memoryledger.engine.witness.WitnessFolder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.springframework.jdbc.core.JdbcTemplate;

/** Compares all that a stopped ledger stores with its witness and with a fresh replay. It mends nothing. */
public final class LedgerCheck {
    /** One altered event can make a million things differ. */
    private static final int MOST_PER_TENANT = 50;

    private LedgerCheck() {}

    /** With no differences, the ledger is sound. */
    public record Report(int tenants, long events, List<String> differences) {}

    public static Report run(NodeSettings settings) throws IOException {
        Maintenance.requireLedger(settings);
        KeyFolder keys = new KeyFolder(settings.keys());
        DataFolder data = DataFolder.lock(settings.data());
        try (data;
                Database database = Database.open(settings.database());
                WitnessFolder witness =
                        WitnessFolder.takeOver(settings.witnessPlace(), keys, ServerSecret.of(database, keys))) {
            List<TenantRow> tenants = new TenantTable(database.sql()).all();
            List<String> differences = new ArrayList<>();
            long events = 0;
            for (TenantRow tenant : tenants) {
                Set<String> found = new LinkedHashSet<>();
                events += new TenantCheck(database.events(tenant), settings, witness, finding -> {
                            found.add(found.size() < MOST_PER_TENANT ? finding : "more differs than is listed");
                        })
                        .run();
                found.forEach(finding -> differences.add("Tenant " + tenant.id() + ": " + finding + "."));
            }
            witness.others(tenants.stream().map(TenantRow::id).toList())
                    .forEach(missing -> differences.add(
                            "The witness has the tenant " + missing.name() + ", and the database does not."));
            differences.addAll(strayRows(database.sql()));
            return new Report(tenants.size(), events, differences);
        }
    }

    private static List<String> strayRows(JdbcTemplate sql) {
        Map<String, String> queries = new TreeMap<>(Map.of(
                "Rows of content that belong to no event",
                        "contents c WHERE NOT EXISTS (SELECT 1 FROM events e WHERE e.place = c.place)",
                "Vectors that belong to no content",
                        "vectors v WHERE NOT EXISTS (SELECT 1 FROM contents c WHERE c.place = v.place)"));
        List<String> found = new ArrayList<>();
        queries.forEach((what, rows) -> {
            long count = requireNonNull(sql.queryForObject("SELECT COUNT(*) FROM " + rows, Long.class));
            if (count > 0) {
                found.add(what + ": " + count + ".");
            }
        });
        return found;
    }
}
