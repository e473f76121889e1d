package io.memoryledger.engine.store;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.springframework.jdbc.core.JdbcTemplate;

/** Keys in a table, so that they reach every node, standby and dump together with the rows that they encrypt. */
record KeyTable() implements KeyStorage {
    private static final String ONE = " WHERE tenant = ? AND name = ?";

    @Override
    public Optional<byte[]> read(JdbcTemplate sql, KeyBlock block) {
        return select(sql, block, "");
    }

    @Override
    public void write(JdbcTemplate transaction, KeyBlock block, byte[] keys) {
        transaction.update(
                "INSERT INTO content_keys (tenant, name, bytes) VALUES (?, ?, ?)", block.tenant(), block.name(), keys);
    }

    @Override
    public boolean has(JdbcTemplate transaction, KeyBlock block) {
        return !transaction
                .queryForList("SELECT tenant FROM content_keys" + ONE, block.tenant(), block.name())
                .isEmpty();
    }

    @Override
    public Map<KeyBlock, Long> list(JdbcTemplate sql, int tenant) {
        Map<KeyBlock, Long> blocks = new HashMap<>();
        sql.query(
                "SELECT name, OCTET_LENGTH(bytes) FROM content_keys WHERE tenant = ?",
                row -> {
                    long keys = row.getLong(2) / KeyBlock.KEY_BYTES;
                    KeyBlock.named(tenant, row.getString(1)).ifPresent(block -> blocks.put(block, keys));
                },
                tenant);
        return blocks;
    }

    @Override
    public void overwrite(JdbcTemplate transaction, KeyBlock block, BitSet kept) {
        // Locked, or a slower node could write back a key that a quicker one has destroyed.
        byte[] before = select(transaction, block, " FOR UPDATE").orElseGet(() -> new byte[0]);
        byte[] after = Arrays.copyOf(before, kept.length() * KeyBlock.KEY_BYTES);
        for (int key = kept.nextClearBit(0); key < kept.length(); key = kept.nextClearBit(key + 1)) {
            Arrays.fill(after, key * KeyBlock.KEY_BYTES, (key + 1) * KeyBlock.KEY_BYTES, (byte) 0);
        }
        if (kept.isEmpty()) {
            transaction.update("DELETE FROM content_keys" + ONE, block.tenant(), block.name());
        } else if (!Arrays.equals(before, after)) {
            transaction.update("UPDATE content_keys SET bytes = ?" + ONE, after, block.tenant(), block.name());
        }
    }

    private static Optional<byte[]> select(JdbcTemplate sql, KeyBlock block, String lock) {
        return sql
                .query(
                        "SELECT bytes FROM content_keys" + ONE + lock,
                        (row, index) -> row.getBytes(1),
                        block.tenant(),
                        block.name())
                .stream()
                .findFirst();
    }
}
