package io.memoryledger.engine.index;

import io.memoryledger.engine.store.ContentKeys;
import io.memoryledger.engine.store.KeyBlock;
import io.memoryledger.engine.store.RowKey;
import io.memoryledger.engine.store.TenantRow;
import io.memoryledger.projections.recall.Embedding;
import io.memoryledger.projections.recall.StoredVectors;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * One tenant's stored vectors. A row hangs on its memory's content, so erasure deletes it in the same transaction. It is
 * encrypted under that content's key.
 *
 * @param model with none, nothing is found, but what an earlier run stored can still be deleted
 */
record VectorTable(
        JdbcTemplate sql,
        TenantRow tenant,
        ContentKeys keys,
        @Nullable String model) implements StoredVectors {
    @Override
    public Map<Long, Embedding> find(Collection<Long> sequences) {
        Map<Long, Embedding> found = new HashMap<>();
        String wanted = model;
        if (wanted != null && !sequences.isEmpty()) {
            List<Runnable> openings = new ArrayList<>();
            sql.query(
                    "SELECT v.place, v.embedding, (SELECT c.salt FROM contents c WHERE c.place = v.place) FROM vectors v WHERE v.place = ANY (?) AND v.model = ?",
                    statement -> {
                        statement.setObject(1, places(sequences));
                        statement.setString(2, wanted);
                    },
                    row -> {
                        long sequence = row.getLong(1) - tenant.place(0);
                        byte[] stored = row.getBytes(2);
                        byte[] salt = row.getBytes(3);
                        openings.add(() -> open(sequence, stored, salt).ifPresent(bytes -> {
                            if (bytes.length > 0) {
                                found.put(sequence, new Embedding(wanted, bytes));
                            } else {
                                // The first release stored an endpoint's refusal for good.
                                sql.update(
                                        "DELETE FROM vectors WHERE place = ? AND model = ?",
                                        tenant.place(sequence),
                                        wanted);
                            }
                        }));
                    });
            // After the query, since finding a key can take a connection too.
            openings.forEach(Runnable::run);
        }
        return found;
    }

    /** Stores nothing if the memory has been erased, or if another node was quicker. */
    void put(long sequence, Embedding embedding) {
        RowKey key = sql
                .query(
                        "SELECT salt FROM contents WHERE place = ?",
                        (row, index) -> row.getBytes(1),
                        tenant.place(sequence))
                .stream()
                .findFirst()
                .flatMap(salt -> KeyBlock.inColumn(tenant, salt))
                .flatMap(block -> keys.find(sql, block, sequence))
                .orElse(null);
        if (key == null) {
            return;
        }
        try {
            sql.update(
                    "INSERT INTO vectors (place, model, embedding) VALUES (?, ?, ?)",
                    tenant.place(sequence),
                    embedding.model(),
                    key.encrypt(embedding.stored()));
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

    /** A vector is in the clear if its content is. */
    private Optional<byte[]> open(long sequence, byte[] stored, byte @Nullable [] salt) {
        if (salt == null) {
            return Optional.empty();
        }
        return KeyBlock.inColumn(tenant, salt)
                .map(block -> keys.find(sql, block, sequence).flatMap(key -> key.decrypt(stored)))
                .orElseGet(() -> Optional.of(stored));
    }

    private Long[] places(Collection<Long> sequences) {
        return sequences.stream().map(tenant::place).toArray(Long[]::new);
    }
}
