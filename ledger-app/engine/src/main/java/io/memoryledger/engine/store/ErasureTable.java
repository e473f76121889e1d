package io.memoryledger.engine.store;

import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;

/** The erasures, and for each the holders that may still have its text. */
public record ErasureTable(JdbcTemplate sql) {
    /** The holder that stands for the keys of the erased rows. */
    public static final String KEYS = "keys";

    /** PostgreSQL's table files, which keep the old version of a row of keys. */
    public static final String TABLES = "tables";

    /** PostgreSQL's write-ahead log. */
    public static final String WAL = "wal";

    /** The first release's unencrypted rows. It waits at sequence 0, and so holds up all of a tenant's erasures. */
    public static final String UPGRADE = "upgrade";

    /** Begins the name of every other holder. */
    public static final String NODE = "node";

    /** An erasure that a holder has yet to finish. */
    public record Unfinished(TenantRow tenant, long sequence) {}

    /** In the erasure's own transaction. */
    void add(TenantRow tenant, long sequence) {
        lockHolders();
        sql.update("INSERT INTO erasures (place) VALUES (?)", tenant.place(sequence));
        sql.update(
                "INSERT INTO erasure_waits (holder, place) SELECT name, CAST(? AS BIGINT) FROM holders",
                tenant.place(sequence));
    }

    /** The sequence of the tenant's last erasure before this one, or -1. */
    public long lastBefore(TenantRow tenant, long sequence) {
        List<Long> last = sql.query(
                "SELECT place FROM erasures WHERE place >= ? AND place < ? ORDER BY place DESC LIMIT 1",
                (row, index) -> row.getLong(1),
                tenant.place(0),
                tenant.place(sequence));
        return last.isEmpty() ? -1 : last.get(0) - tenant.place(0);
    }

    public boolean hasHolder(String name) {
        return !sql.queryForList("SELECT name FROM holders WHERE name = ?", name)
                .isEmpty();
    }

    /**
     * Makes erasures wait for a node from now on. It takes a transaction.
     *
     * @param used whether its folder has files from before, which any past erasure can concern
     */
    public void addHolder(String name, boolean used) {
        lockHolders();
        if (!hasHolder(name)) {
            sql.update("INSERT INTO holders (name) VALUES (?)", name);
            // Even a new node destroys keys, since those that knew of an erasure may be gone.
            sql.update(
                    "INSERT INTO erasure_waits (holder, place) SELECT DISTINCT CAST(? AS VARCHAR), place FROM "
                            + (used ? "erasures" : "erasure_waits WHERE holder = '" + KEYS + "'"),
                    name);
        }
    }

    /** Lets no erasure wait for a node any more. It takes a transaction, and answers whether there was such a node. */
    public boolean removeHolder(String name) {
        lockHolders();
        if (!name.startsWith(NODE)) {
            return false;
        }
        sql.update("DELETE FROM erasure_waits WHERE holder = ?", name);
        return sql.update("DELETE FROM holders WHERE name = ?", name) > 0;
    }

    /** In order. */
    public List<Unfinished> unfinishedBy(String holder) {
        return sql.query(
                "SELECT t.number, COALESCE(t.id, d.id), w.place FROM tenants t LEFT JOIN deleted_tenants d ON d.number = t.number"
                        + " JOIN erasure_waits w ON t.number = w.place / "
                        + TenantRow.PLACES + " WHERE w.holder = ? ORDER BY w.place",
                (row, index) -> {
                    TenantRow tenant = new TenantRow(row.getInt(1), row.getString(2));
                    return new Unfinished(tenant, row.getLong(3) - tenant.place(0));
                },
                holder);
    }

    /** The holder has nothing left of the tenant's erasures in {@code [first, last]}. */
    public void finish(String holder, TenantRow tenant, long first, long last) {
        sql.update(
                "DELETE FROM erasure_waits WHERE holder = ? AND place >= ? AND place <= ?",
                holder,
                tenant.place(first),
                tenant.place(last));
    }

    /** Puts the wait on the next holder. Since that comes first, a crash in between does no harm. PostgreSQL only. */
    public void handOver(String holder, String next, Unfinished erasure) {
        sql.update(
                "INSERT INTO erasure_waits (holder, place) VALUES (?, ?) ON CONFLICT DO NOTHING",
                next,
                erasure.tenant().place(erasure.sequence()));
        finish(holder, erasure);
    }

    public void finish(String holder, Unfinished erasure) {
        finish(holder, erasure.tenant(), erasure.sequence(), erasure.sequence());
    }

    /** Those that have yet to finish an erasure of the tenant, up to this one. */
    public List<String> holdersUpTo(TenantRow tenant, long sequence) {
        return sql.query(
                "SELECT DISTINCT holder FROM erasure_waits WHERE place >= ? AND place <= ? ORDER BY holder",
                (row, index) -> row.getString(1),
                tenant.place(0),
                tenant.place(sequence));
    }

    /** A node that joined between an erasure's inserts and its commit could read the text, and not be waited for. */
    private void lockHolders() {
        sql.queryForList("SELECT name FROM holders WHERE name = ? FOR UPDATE", KEYS);
    }
}
