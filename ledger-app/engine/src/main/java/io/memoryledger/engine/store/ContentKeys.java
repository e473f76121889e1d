package io.memoryledger.engine.store;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.security.SecureRandom;
import java.util.BitSet;
import java.util.Map;
import java.util.Optional;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * The keys that content is encrypted under, one for each row. They are made ahead, a block at a time, so that a commit
 * seldom waits for one.
 */
public final class ContentKeys {
    private static final int FEWEST_KEYS = 256;
    private static final int MOST_KEYS = 8_192;
    private static final int CACHED_BYTES = 16 << 20;
    private static final int WRITING_TENANTS = 1_000;

    private final KeyStorage storage;
    private final SecureRandom random = new SecureRandom();
    private final Cache<KeyBlock, byte[]> cached = Caffeine.newBuilder()
            .maximumWeight(CACHED_BYTES)
            .<KeyBlock, byte[]>weigher((block, keys) -> keys.length)
            .executor(Runnable::run)
            .build();
    private final Cache<Integer, Unused> writing = Caffeine.newBuilder()
            .maximumSize(WRITING_TENANTS)
            .executor(Runnable::run)
            .build();

    /** The keys of a block that have encrypted nothing yet, not even in a transaction that failed. */
    private record Unused(KeyBlock block, long from, long to) {}

    ContentKeys(KeyStorage storage) {
        this.storage = storage;
    }

    /**
     * A block with unused keys for the sequences {@code [from, to)}, where {@code from} is the size of the locked log.
     * An erasure closes every block that starts at or before it, so that their spare keys can be destroyed with no lock.
     */
    KeyBlock forAppending(JdbcTemplate transaction, TenantRow tenant, long from, long to) {
        Unused unused = writing.getIfPresent(tenant.number());
        long lastErasure = new ErasureTable(transaction).lastBefore(tenant, from);
        if (unused == null
                || unused.block().start() <= lastErasure
                || from < unused.from()
                || to > unused.to()
                || !storage.has(transaction, unused.block())) {
            // Few for a small tenant, and for one that often erases.
            long end = Math.max(to, from + Math.min(MOST_KEYS, Math.max(FEWEST_KEYS, from - lastErasure)));
            unused = new Unused(create(transaction, tenant, from, end), from, end);
        }
        writing.put(tenant.number(), new Unused(unused.block(), to, unused.to()));
        return unused.block();
    }

    /** A new block for the sequences {@code [from, to)}. */
    KeyBlock create(JdbcTemplate transaction, TenantRow tenant, long from, long to) {
        KeyBlock block = KeyBlock.of(tenant.number(), from, random.nextLong());
        byte[] keys = new byte[Math.toIntExact((to - from) * KeyBlock.KEY_BYTES)];
        random.nextBytes(keys);
        storage.write(transaction, block, keys);
        cached.put(block, keys);
        return block;
    }

    /** Empty if it has been destroyed or lost. */
    public Optional<RowKey> find(JdbcTemplate sql, KeyBlock block, long sequence) {
        return Optional.ofNullable(cached.getIfPresent(block))
                .flatMap(keys -> block.keyIn(keys, sequence))
                .or(() -> storage.read(sql, block).flatMap(keys -> {
                    cached.put(block, keys);
                    return block.keyIn(keys, sequence);
                }));
    }

    /** A tenant's blocks, with the number of keys in each. */
    public Map<KeyBlock, Long> blocksOf(JdbcTemplate sql, TenantRow tenant) {
        return storage.list(sql, tenant.number());
    }

    /** Destroys every key of a closed block but those kept, which are counted from its start. */
    public void destroy(JdbcTemplate transaction, KeyBlock block, BitSet kept) {
        storage.overwrite(transaction, block, kept);
        cached.invalidate(block);
    }
}
