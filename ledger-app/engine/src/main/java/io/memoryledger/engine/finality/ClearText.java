package io.memoryledger.engine.finality;

import io.memoryledger.api.proof.Commitments;
import io.memoryledger.engine.store.ContentRow;
import io.memoryledger.engine.store.Database;
import io.memoryledger.engine.store.DatabaseSettings;
import io.memoryledger.engine.store.ErasureTable;
import io.memoryledger.engine.store.KeyBlock;
import io.memoryledger.engine.store.StorageException;
import io.memoryledger.engine.store.TenantRow;
import io.memoryledger.engine.store.Transaction;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.JdbcTemplate;

/** Encrypts what the first release stored in the clear. A start that is cut short leaves the rest to the next one. */
public final class ClearText {
    private static final Logger LOG = LoggerFactory.getLogger(ClearText.class);
    private static final int PAGE_EVENTS = 1_000;

    private final Database database;

    private ClearText(Database database) {
        this.database = database;
    }

    /** Opens a database, with no row left in the clear. */
    public static Database openWithout(DatabaseSettings settings) {
        Database database = Database.open(settings);
        List<ErasureTable.Unfinished> tenants;
        try {
            tenants = new ErasureTable(database.sql()).unfinishedBy(ErasureTable.UPGRADE);
            if (!tenants.isEmpty()) {
                LOG.info("Encrypting the text that an earlier release stored");
            }
            tenants.forEach(waiting -> new ClearText(database).encrypt(waiting.tenant()));
        } catch (RuntimeException e) {
            database.close();
            throw e;
        }
        if (tenants.isEmpty() || database.isPostgres()) {
            return database;
        }
        // H2 rewrites its file only as it shuts down.
        database.close();
        try {
            Database.compact(settings);
            try (Database compacted = Database.open(settings)) {
                tenants.forEach(waiting -> new ErasureTable(compacted.sql()).finish(ErasureTable.UPGRADE, waiting));
            }
        } catch (StorageException e) {
            LOG.warn("No erasure is final until a start has rewritten the database: {}", e.getMessage());
        }
        return Database.open(settings);
    }

    private void encrypt(TenantRow tenant) {
        long end = database.events(tenant).count();
        for (long from = 0; from < end; from += PAGE_EVENTS) {
            List<Long> page = database.sql()
                    .query(
                            "SELECT place FROM contents WHERE place >= ? AND place < ? AND OCTET_LENGTH(salt) = ? ORDER BY place",
                            (row, index) -> row.getLong(1) - tenant.place(0),
                            tenant.place(from),
                            tenant.place(from + PAGE_EVENTS),
                            Commitments.SALT_BYTES);
            for (List<Long> lot : database.events(tenant).contents().inLots(page, Long::longValue)) {
                if (!lot.isEmpty()) {
                    try (Transaction transaction = database.beginHolding(tenant)) {
                        encrypt(transaction, tenant, lot.get(0), lot.get(lot.size() - 1));
                        transaction.commit();
                    }
                }
            }
        }
    }

    /** Rows are deleted and stored again, since the server's role may not update them. */
    private void encrypt(Transaction transaction, TenantRow tenant, long first, long last) {
        JdbcTemplate sql = transaction.sql();
        String clear = " WHERE place >= ? AND place <= ? AND OCTET_LENGTH(salt) = " + Commitments.SALT_BYTES;
        Object[] range = {tenant.place(first), tenant.place(last)};
        List<ContentRow> rows = sql.query(
                "SELECT place, salt, body FROM contents" + clear + " ORDER BY place",
                (row, index) -> new ContentRow(row.getLong(1) - tenant.place(0), row.getBytes(2), row.getBytes(3)),
                range);
        List<Object[]> vectors = sql.query(
                "SELECT place, model, embedding FROM vectors WHERE place IN (SELECT place FROM contents" + clear + ")",
                (row, index) -> new Object[] {row.getLong(1), row.getString(2), row.getBytes(3)},
                range);
        sql.update("DELETE FROM contents" + clear, range);
        Optional<KeyBlock> block = transaction.events(tenant).rows().insert(rows);
        for (Object[] vector : vectors) {
            vector[2] = database.contentKeys()
                    .find(sql, block.orElseThrow(), (Long) vector[0] - tenant.place(0))
                    .orElseThrow()
                    .encrypt((byte[]) vector[2]);
        }
        sql.batchUpdate("INSERT INTO vectors (place, model, embedding) VALUES (?, ?, ?)", vectors);
    }
}
