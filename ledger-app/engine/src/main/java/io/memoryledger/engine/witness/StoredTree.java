package io.memoryledger.engine.witness;

import io.memoryledger.api.proof.Hash;
import io.memoryledger.api.proof.Subtree;
import io.memoryledger.api.proof.SubtreeHashes;
import io.memoryledger.engine.store.DeletedTenantTable;
import io.memoryledger.engine.store.EventTable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * One tenant's Merkle tree. Large subtrees have a row each, and small ones are hashed from their events. It keeps the
 * events' hashes that it has read, so an instance serves one piece of work.
 */
public final class StoredTree implements SubtreeHashes {
    private static final int HASH_BYTES = 32;
    private static final int LOWEST_STORED = 8;
    static final int BLOCK = 1 << LOWEST_STORED;

    private final EventTable log;
    private long block = -1;
    private List<Hash> leaves = List.of();

    public StoredTree(EventTable log) {
        this.log = log;
    }

    public static void dropAll(JdbcTemplate sql) {
        sql.update("DELETE FROM subtrees");
    }

    @Override
    public Hash get(int level, long index) {
        return find(level, index).orElseGet(() -> {
            Hash hash =
                    level == 0 ? leaf(index) : Hash.ofNode(get(level - 1, 2 * index), get(level - 1, 2 * index + 1));
            put(new Subtree(level, index, hash));
            return hash;
        });
    }

    /** What its row holds, if it has one. A hash of the wrong length becomes merely a wrong hash. */
    public Optional<Hash> find(int level, long index) {
        if (level < LOWEST_STORED) {
            return Optional.empty();
        }
        return log
                .sql()
                .query(
                        "SELECT hash FROM subtrees WHERE tenant = ? AND height = ? AND ordinal = ?",
                        (row, number) -> Hash.fromBytes(Arrays.copyOf(row.getBytes(1), HASH_BYTES)),
                        log.tenant().number(),
                        level,
                        index)
                .stream()
                .findFirst();
    }

    void put(Subtree subtree) {
        if (subtree.level() >= LOWEST_STORED
                && find(subtree.level(), subtree.index()).isEmpty()) {
            try {
                new DeletedTenantTable(log.sql())
                        .insertUnlessDeleted(
                                "subtrees",
                                log.tenant().number(),
                                "height, ordinal, hash",
                                subtree.level(),
                                subtree.index(),
                                subtree.hash().bytes());
            } catch (DuplicateKeyException anotherNodeWasFirst) {
                // It hashed the same events.
            }
        }
    }

    void noteMismatch(String finding) {
        log.noteMismatch(finding);
    }

    void drop() {
        log.sql().update("DELETE FROM subtrees WHERE tenant = ?", log.tenant().number());
    }

    Hash leaf(long sequence) {
        int offset = (int) (sequence % BLOCK);
        if (block != sequence / BLOCK) {
            leaves = log.leaves(sequence - offset, BLOCK).stream()
                    .map(Hash::ofLeaf)
                    .toList();
            block = sequence / BLOCK;
        }
        if (offset >= leaves.size()) {
            throw new WitnessException("its event " + sequence + " is not in the database");
        }
        return leaves.get(offset);
    }
}
