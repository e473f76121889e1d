package io.memoryledger.engine.store;

import io.memoryledger.api.RefusalCode;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.JdbcTemplate;

/** The deleted tenants. A deletion waits for the same holders as an erasure, at a place after all of its events. */
public record DeletedTenantTable(JdbcTemplate sql) {
    /** The tables with a column {@code tenant}, but for that of content's keys, which are destroyed. */
    public static final List<String> TENANTS_TABLES = List.of(
            "credentials",
            "replaced_credentials",
            "capturing_tenants",
            "webhook_progress",
            "key_uses",
            "subtrees",
            "mismatches",
            "verifications");

    /** One deletion. */
    public record Deletion(TenantRow tenant, Instant at) {}

    /** Takes a transaction that has the tenant locked. From its commit on, no node can append to the tenant. */
    public void add(TenantRow tenant, Instant now) {
        sql.update(
                "INSERT INTO deleted_tenants (number, id, deleted) VALUES (?, ?, ?)",
                tenant.number(),
                tenant.id(),
                now.toEpochMilli());
        sql.update("UPDATE tenants SET id = NULL WHERE number = ?", tenant.number());
        deleteSmallRows(tenant);
        new ErasureTable(sql).add(tenant, Long.MAX_VALUE);
    }

    public void deleteSmallRows(TenantRow tenant) {
        TENANTS_TABLES.forEach(table -> sql.update("DELETE FROM " + table + " WHERE tenant = ?", tenant.number()));
    }

    /**
     * For a row that is written without the tenant's lock, by work that can outlast the tenant's deletion.
     *
     * @param columns those that follow {@code tenant}
     * @return false if the tenant is deleted, and nothing was inserted
     */
    public boolean insertUnlessDeleted(String table, int tenant, String columns, Object... values) {
        return sql.update(
                        "INSERT INTO " + table + " (tenant, " + columns + ") SELECT number"
                                + ", ?".repeat(values.length) + " FROM tenants WHERE id IS NOT NULL AND number = "
                                + tenant,
                        values)
                > 0;
    }

    public boolean has(TenantRow tenant) {
        return !select("number = ?", tenant.number()).isEmpty();
    }

    /** The latest deletion of a tenant with this id. */
    public Optional<Deletion> find(String id) {
        return select("id = ? ORDER BY number DESC", id).stream().findFirst();
    }

    /** Those that are not final yet. */
    public List<Deletion> unfinished() {
        return select("number IN (SELECT place / " + TenantRow.PLACES + " FROM erasure_waits)");
    }

    public List<String> holdersOf(TenantRow tenant) {
        return new ErasureTable(sql).holdersUpTo(tenant, Long.MAX_VALUE);
    }

    /** The nodes that may still have the tenant in memory or in their folders. */
    public List<String> nodesWith(TenantRow tenant) {
        return holdersOf(tenant).stream()
                .filter(holder -> holder.startsWith(ErasureTable.NODE))
                .toList();
    }

    /** Such a node could still write the old tenant's events to the witness, which knows a tenant by its id. */
    void refuseWhileNodesHave(String id) {
        List<String> nodes =
                find(id).map(deletion -> nodesWith(deletion.tenant())).orElse(List.of());
        if (!nodes.isEmpty()) {
            throw RefusalCode.CONFLICT.because("id: a tenant of this id is still being deleted, by "
                    + String.join(", ", nodes) + "; 'ledger tenant list' says more");
        }
    }

    private List<Deletion> select(String condition, Object... arguments) {
        return sql.query(
                "SELECT number, id, deleted FROM deleted_tenants WHERE " + condition,
                (row, index) -> new Deletion(
                        new TenantRow(row.getInt(1), row.getString(2)), Instant.ofEpochMilli(row.getLong(3))),
                arguments);
    }
}
