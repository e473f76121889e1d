package io.memoryledger.engine.store;

import java.util.List;
import java.util.Optional;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.JdbcTemplate;

/** The tenants. A row with no events only reserves a number: the tenant does not exist yet. One with no id is deleted. */
public record TenantTable(JdbcTemplate sql) {
    private static final int ATTEMPTS = 20;
    private static final String HAS_EVENTS =
            "EXISTS (SELECT 1 FROM events WHERE place >= number * CAST(? AS BIGINT) AND place < (number + 1) * CAST(? AS BIGINT))";

    /** Those that exist, oldest first. */
    public List<TenantRow> all() {
        return select(HAS_EVENTS + " ORDER BY number", TenantRow.PLACES, TenantRow.PLACES);
    }

    /** Whether any exists. It stops at the first. */
    public boolean any() {
        return !select(HAS_EVENTS + " LIMIT 1", TenantRow.PLACES, TenantRow.PLACES)
                .isEmpty();
    }

    public Optional<TenantRow> find(String id) {
        return select("id = ?", id).stream().findFirst();
    }

    /** The tenant's row, which is added if there is none. */
    public TenantRow reserve(String id) {
        for (int attempt = 1; ; attempt++) {
            Optional<TenantRow> row = find(id);
            if (row.isPresent()) {
                return row.get();
            }
            new DeletedTenantTable(sql).refuseWhileNodesHave(id);
            try {
                sql.update("INSERT INTO tenants (number, id) SELECT COALESCE(MAX(number), 0) + 1, ? FROM tenants", id);
            } catch (DuplicateKeyException takenByAnotherNode) {
                if (attempt == ATTEMPTS) {
                    throw takenByAnotherNode;
                }
            }
        }
    }

    /** Keeps every other node from appending to the tenant until this transaction ends. */
    void lock(TenantRow tenant) {
        if (select("number = ? FOR UPDATE", tenant.number()).isEmpty()) {
            throw new StorageException(
                    "tenant number " + tenant.number() + " is deleted, or no longer in the database");
        }
    }

    private List<TenantRow> select(String condition, Object... arguments) {
        return sql.query(
                "SELECT number, id FROM tenants WHERE id IS NOT NULL AND " + condition,
                (row, index) -> new TenantRow(row.getInt(1), row.getString(2)),
                arguments);
    }
}
