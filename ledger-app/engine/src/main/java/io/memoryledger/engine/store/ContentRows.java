package io.memoryledger.engine.store;

import io.memoryledger.api.proof.Commitments;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.JdbcTemplate;

/** Encrypts one tenant's content on its way into the table, and decrypts it on its way out. */
public record ContentRows(JdbcTemplate sql, TenantRow tenant, ContentKeys keys, MismatchTable mismatches) {
    /**
     * Decrypts a row as it is stored, unchecked. One in the clear, or one that its key does not fit, comes back as it is.
     * Empty if it has been erased since it was read. It may query, so it is not for use inside another query.
     */
    public Optional<ContentRow> open(ContentRow stored) {
        long sequence = stored.sequence();
        KeyBlock block = KeyBlock.inColumn(tenant, stored.salt()).orElse(null);
        if (block == null) {
            return Optional.of(stored);
        }
        Optional<RowKey> key = keys.find(sql, block, sequence);
        byte[] clear = key.flatMap(found -> found.decrypt(stored.body())).orElse(null);
        if (clear != null && clear.length >= Commitments.SALT_BYTES) {
            return Optional.of(new ContentRow(
                    sequence,
                    Arrays.copyOf(clear, Commitments.SALT_BYTES),
                    Arrays.copyOfRange(clear, Commitments.SALT_BYTES, clear.length)));
        }
        if (key.isPresent()) {
            return Optional.of(stored);
        }
        if (sql.queryForList("SELECT place FROM contents WHERE place = ?", tenant.place(sequence))
                .isEmpty()) {
            return Optional.empty();
        }
        throw altered(
                sequence, "the key to the content of event " + sequence + " is not in the key block " + block.name());
    }

    /** Notes that a text is not the one that its event commits to, and gives the refusal. */
    public AlteredContentException altered(long sequence) {
        return altered(sequence, "the content of event " + sequence + " does not match the event's commitment");
    }

    public void noteMissing(long sequence) {
        mismatches.note(tenant, "the content of event " + sequence + " is missing, though no event erased it");
    }

    private AlteredContentException altered(long sequence, String finding) {
        mismatches.note(tenant, finding);
        return new AlteredContentException(sequence, finding);
    }

    /** Stores rows, in the order of their sequences, under a key block of their own. Answers that block. */
    public Optional<KeyBlock> insert(List<ContentRow> rows) {
        if (rows.isEmpty()) {
            return Optional.empty();
        }
        KeyBlock block = keys.create(sql, tenant, rows.get(0).sequence(), endOf(rows));
        insert(block, rows);
        return Optional.of(block);
    }

    /** Stores the rows of new events, for a log that had this size when it was locked. */
    void append(long size, List<ContentRow> rows) {
        if (!rows.isEmpty()) {
            insert(keys.forAppending(sql, tenant, size, endOf(rows)), rows);
        }
    }

    private void insert(KeyBlock block, List<ContentRow> rows) {
        sql.batchUpdate(
                "INSERT INTO contents (place, salt, body) VALUES (?, ?, ?)",
                rows.stream()
                        .map(row -> new Object[] {tenant.place(row.sequence()), block.column(), encrypt(block, row)})
                        .toList());
    }

    /** The salt is hidden too, since with it the event's commitment would confirm a guess at the text. */
    private byte[] encrypt(KeyBlock block, ContentRow row) {
        return keys.find(sql, block, row.sequence())
                .orElseThrow(() -> new StorageException("the key block " + block.name() + " is gone"))
                .encrypt(ByteBuffer.allocate(row.salt().length + row.body().length)
                        .put(row.salt())
                        .put(row.body())
                        .array());
    }

    private static long endOf(List<ContentRow> rows) {
        return rows.get(rows.size() - 1).sequence() + 1;
    }
}
