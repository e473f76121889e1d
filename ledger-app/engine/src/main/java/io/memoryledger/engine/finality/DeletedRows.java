package io.memoryledger.engine.finality;

import io.memoryledger.engine.store.Database;
import io.memoryledger.engine.store.DeletedTenantTable;
import io.memoryledger.engine.store.KeyBlock;
import io.memoryledger.engine.store.TenantRow;
import io.memoryledger.engine.store.Transaction;
import java.util.BitSet;
import java.util.function.Consumer;
import org.springframework.jdbc.core.JdbcTemplate;

/** Takes a deleted tenant out of the database, a part at a time. Any number of nodes can do it at once. */
record DeletedRows(Database database, TenantRow tenant) {
    private static final int EVENTS_PER_COMMIT = 2_000;
    private static final int COMMITS_PER_TURN = 25;

    /** Answers whether all is gone. It stops early for a large tenant, so that other tenants' erasures get their turn. */
    boolean removeSome() {
        for (int commit = 0; commit < COMMITS_PER_TURN; commit++) {
            long end = database.events(tenant).end();
            if (end == 0) {
                removeRest();
                return true;
            }
            long start = tenant.place(end - EVENTS_PER_COMMIT);
            inTransaction(sql -> {
                sql.update("DELETE FROM contents WHERE place >= ? AND place < ?", start, tenant.end());
                if (database.isPostgres()) {
                    sql.queryForList("SELECT delete_events(?, ?)", tenant.number(), start);
                } else {
                    sql.update("DELETE FROM events WHERE place >= ? AND place < ?", start, tenant.end());
                    // The last place is the deletion's own, by which a node that comes back learns of it.
                    sql.update("DELETE FROM erasures WHERE place >= ? AND place < ?", start, tenant.end() - 1);
                }
            });
        }
        return false;
    }

    private void removeRest() {
        inTransaction(sql -> new DeletedTenantTable(sql).deleteSmallRows(tenant));
        for (KeyBlock block :
                database.contentKeys().blocksOf(database.sql(), tenant).keySet()) {
            inTransaction(sql -> database.contentKeys().destroy(sql, block, new BitSet()));
        }
    }

    private void inTransaction(Consumer<JdbcTemplate> work) {
        try (Transaction transaction = database.begin()) {
            work.accept(transaction.sql());
            transaction.commit();
        }
    }
}
