package io.memoryledger.engine.finality;

import io.memoryledger.api.event.AuditEvent.ItemsErased;
import io.memoryledger.engine.store.Database;
import io.memoryledger.engine.store.ErasureTable;
import io.memoryledger.engine.store.KeyBlock;
import io.memoryledger.engine.store.StoredTenant;
import io.memoryledger.engine.store.TenantRow;
import io.memoryledger.engine.store.Transaction;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * Destroys the keys that no row uses, in the blocks that erasures have closed. Those are the keys of erased rows, and of
 * rows whose transaction failed, which can have had the same text. Any number of nodes can do it at once.
 */
record KeyDestruction(Database database, StoredTenant tenant) {
    /** Takes erasures' sequences, in order. All earlier ones must be done. */
    void after(List<Long> erasures) {
        TenantRow row = tenant.row();
        long previous = new ErasureTable(database.sql()).lastBefore(row, erasures.get(0));
        long last = erasures.get(erasures.size() - 1);
        NavigableSet<Long> erased = new TreeSet<>();
        for (long erasure : erasures) {
            if (tenant.events().read(erasure, 1).get(0).event() instanceof ItemsErased event) {
                erased.addAll(event.contents());
            }
        }
        database.contentKeys().blocksOf(database.sql(), row).forEach((block, keys) -> {
            long end = block.start() + keys;
            if (block.start() <= last
                    && (block.start() > previous
                            || !erased.subSet(block.start(), end).isEmpty())) {
                BitSet used = usedIn(block, end);
                // H2 shows a deletion before its disk has it, and a crash would bring the row back without its key.
                database.sync();
                try (Transaction transaction = database.begin()) {
                    database.contentKeys().destroy(transaction.sql(), block, used);
                    transaction.commit();
                }
            }
        });
    }

    private BitSet usedIn(KeyBlock block, long end) {
        long first = tenant.row().place(block.start());
        BitSet used = new BitSet();
        database.sql()
                .query(
                        "SELECT place FROM contents WHERE place >= ? AND place < ? AND salt = ?",
                        row -> {
                            used.set((int) (row.getLong(1) - first));
                        },
                        first,
                        tenant.row().place(end),
                        block.column());
        return used;
    }
}
