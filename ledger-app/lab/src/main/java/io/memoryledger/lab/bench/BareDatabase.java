package io.memoryledger.lab.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.engine.store.Database;
import io.memoryledger.engine.store.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** The baseline for writes: the ledger's own tables, pool and durability settings, with nothing else in the way. */
final class BareDatabase implements AutoCloseable {
    /** Far above any tenant's places. */
    private final AtomicLong place = new AtomicLong(Long.MAX_VALUE / 2);

    private final Database database;

    /** An event's row and its content's. */
    @SuppressWarnings("ArrayRecordComponent") // Only handed to JDBC, and never compared.
    record Stored(byte[] leaf, byte[] salt, byte[] body) {}

    BareDatabase(NodeSettings settings) {
        database = Database.open(settings.database());
    }

    /** The newest rows that a ledger wrote here. */
    List<Stored> newestRows(int count) {
        return database.sql()
                .query(
                        "SELECT leaf, salt, body FROM contents JOIN events ON events.place = contents.place ORDER BY contents.place DESC LIMIT ?",
                        (row, number) -> new Stored(row.getBytes(1), row.getBytes(2), row.getBytes(3)),
                        count);
    }

    void commitOneRow(String text) {
        try (Transaction transaction = database.begin()) {
            transaction
                    .sql()
                    .update(
                            "INSERT INTO events (place, leaf) VALUES (?, ?)",
                            place.incrementAndGet(),
                            text.getBytes(UTF_8));
            transaction.commit();
        }
    }

    void commitBatch(List<Stored> rows) {
        List<Object[]> events = new ArrayList<>();
        List<Object[]> contents = new ArrayList<>();
        for (Stored row : rows) {
            long next = place.incrementAndGet();
            events.add(new Object[] {next, row.leaf()});
            contents.add(new Object[] {next, row.salt(), row.body()});
        }
        try (Transaction transaction = database.begin()) {
            transaction.sql().batchUpdate("INSERT INTO events (place, leaf) VALUES (?, ?)", events);
            transaction.sql().batchUpdate("INSERT INTO contents (place, salt, body) VALUES (?, ?, ?)", contents);
            transaction.commit();
        }
    }

    @Override
    public void close() {
        database.close();
    }
}
