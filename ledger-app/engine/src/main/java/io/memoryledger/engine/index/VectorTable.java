package io.memoryledger.engine.index;

import io.memoryledger.engine.store.TenantRow;
import io.memoryledger.projections.recall.Embedding;
import io.memoryledger.projections.recall.StoredVectors;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * One tenant's stored vectors. A row hangs on its memory's content, so erasure deletes it in the same transaction.
 *
 * @param model with none, nothing is found, but what an earlier run stored can still be deleted
 */
record VectorTable(
        JdbcTemplate sql, TenantRow tenant, @Nullable String model) implements StoredVectors {
    @Override
    public Map<Long, Embedding> find(Collection<Long> sequences) {
        Map<Long, Embedding> found = new HashMap<>();
        String wanted = model;
        if (wanted != null && !sequences.isEmpty()) {
            sql.query(
                    "SELECT place, embedding FROM vectors WHERE place = ANY (?) AND model = ?",
                    statement -> {
                        statement.setObject(1, places(sequences));
                        statement.setString(2, wanted);
                    },
                    row -> {
                        found.put(row.getLong(1) - tenant.place(0), new Embedding(wanted, row.getBytes(2)));
                    });
        }
        return found;
    }

    /** Stores nothing if the memory has been erased, or if another node was quicker. */
    void put(long sequence, Embedding embedding) {
        try {
            sql.update(
                    "INSERT INTO vectors (place, model, embedding) VALUES (?, ?, ?)",
                    tenant.place(sequence),
                    embedding.model(),
                    embedding.bytes());
        } catch (DataIntegrityViolationException erasedOrStored) {
            // Either way the table is as it should be.
        }
    }

    /** For a row that H2 took in while the erasure's transaction was still open. */
    @Override
    public void delete(Collection<Long> sequences) {
        sql.batchUpdate(
                "DELETE FROM vectors WHERE place = ?",
                sequences.stream()
                        .map(sequence -> new Object[] {tenant.place(sequence)})
                        .toList());
    }

    static void deleteOrphans(JdbcTemplate sql) {
        sql.update("DELETE FROM vectors WHERE NOT EXISTS (SELECT 1 FROM contents c WHERE c.place = vectors.place)");
    }

    private Long[] places(Collection<Long> sequences) {
        return sequences.stream().map(tenant::place).toArray(Long[]::new);
    }
}
