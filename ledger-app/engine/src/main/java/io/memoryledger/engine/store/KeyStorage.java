package io.memoryledger.engine.store;

import java.util.BitSet;
import java.util.Map;
import java.util.Optional;
import org.springframework.jdbc.core.JdbcTemplate;

/** Where the keys of content are kept. It is small, so that it can be cleaned while the ledger runs. */
public sealed interface KeyStorage permits KeyFiles, KeyTable {
    Optional<byte[]> read(JdbcTemplate sql, KeyBlock block);

    /** Stores a new block, which is durable no later than the transaction. */
    void write(JdbcTemplate transaction, KeyBlock block, byte[] keys);

    /** Whether a block that was written is there. It need not be, after a failed commit or a failover. */
    boolean has(JdbcTemplate transaction, KeyBlock block);

    /** A tenant's blocks, with the number of keys in each. */
    Map<KeyBlock, Long> list(JdbcTemplate sql, int tenant);

    /** Sets every key of a block to zeros, but for those kept, which are counted from its start. */
    void overwrite(JdbcTemplate transaction, KeyBlock block, BitSet kept);
}
