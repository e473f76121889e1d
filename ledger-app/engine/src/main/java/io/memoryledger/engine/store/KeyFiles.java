package io.memoryledger.engine.store;

import io.memoryledger.api.proof.Commitments;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;

/** Keys in files beside H2's, with a folder for each tenant. H2 never overwrites a row where it lies, and these can be. */
record KeyFiles(Path root) implements KeyStorage {
    /** Each database has a folder of its own, so that a new one at the same path destroys none of an older one's keys. */
    static KeyFiles beside(String databasePath, JdbcTemplate sql) {
        if (sql.queryForList("SELECT name FROM key_folder").isEmpty()) {
            sql.update(
                    "INSERT INTO key_folder (id, name) VALUES (1, ?)",
                    UUID.randomUUID().toString());
        }
        Path all = Path.of(databasePath + ".content-keys");
        Path root = all.resolve(String.valueOf(sql.queryForObject("SELECT name FROM key_folder", String.class)));
        if (!Files.isDirectory(root)
                && !sql.queryForList(
                                "SELECT place FROM contents WHERE OCTET_LENGTH(salt) <> ? LIMIT 1",
                                Commitments.SALT_BYTES)
                        .isEmpty()) {
            throw new StorageException("the keys of this database's text are not in " + root
                    + "; put that folder back beside the database's file, or restore a backup");
        }
        return new KeyFiles(root);
    }

    @Override
    public Optional<byte[]> read(JdbcTemplate sql, KeyBlock block) {
        try {
            return Optional.of(Files.readAllBytes(pathOf(block)));
        } catch (NoSuchFileException missing) {
            return Optional.empty();
        } catch (IOException e) {
            throw failure("read", e);
        }
    }

    /** It needs no draft: no row names the block until it is whole, and an erasure clears away one that none names. */
    @Override
    public void write(JdbcTemplate transaction, KeyBlock block, byte[] keys) {
        Path folder = folderOf(block.tenant());
        try {
            PrivateFiles.createFolder(folder);
            Files.write(
                    pathOf(block),
                    keys,
                    StandardOpenOption.CREATE_NEW,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.SYNC);
            for (Path parent : List.of(folder, root, root.resolve(".."), root.resolve("../.."))) {
                PrivateFiles.syncFolder(parent);
            }
        } catch (IOException e) {
            throw failure("written", e);
        }
    }

    @Override
    public boolean has(JdbcTemplate transaction, KeyBlock block) {
        return Files.exists(pathOf(block));
    }

    @Override
    public Map<KeyBlock, Long> list(JdbcTemplate sql, int tenant) {
        Map<KeyBlock, Long> blocks = new HashMap<>();
        if (Files.notExists(folderOf(tenant))) {
            return blocks;
        }
        try (Stream<Path> files = Files.list(folderOf(tenant))) {
            for (Path file : files.toList()) {
                long keys = Files.size(file) / KeyBlock.KEY_BYTES;
                KeyBlock.named(tenant, String.valueOf(file.getFileName())).ifPresent(block -> blocks.put(block, keys));
            }
            return blocks;
        } catch (IOException e) {
            throw failure("listed", e);
        }
    }

    /** It never writes over a key that is kept, so a crash at any point loses none. */
    @Override
    public void overwrite(JdbcTemplate transaction, KeyBlock block, BitSet kept) {
        try {
            try (FileChannel file = FileChannel.open(pathOf(block), StandardOpenOption.WRITE)) {
                int slots = (int) (file.size() / KeyBlock.KEY_BYTES);
                for (int from = kept.nextClearBit(0); from < slots; ) {
                    int nextKept = kept.nextSetBit(from);
                    int to = nextKept < 0 ? slots : Math.min(slots, nextKept);
                    ByteBuffer zeros = ByteBuffer.allocate((to - from) * KeyBlock.KEY_BYTES);
                    while (zeros.hasRemaining()) {
                        file.write(zeros, (long) from * KeyBlock.KEY_BYTES + zeros.position());
                    }
                    from = kept.nextClearBit(to);
                }
                file.force(false);
                file.truncate((long) kept.length() * KeyBlock.KEY_BYTES);
            }
            if (kept.isEmpty()) {
                Files.delete(pathOf(block));
            }
        } catch (IOException e) {
            throw failure("overwritten", e);
        }
    }

    private StorageException failure(String verb, IOException cause) {
        return StorageException.of("the keys in " + root + " cannot be " + verb, cause);
    }

    private Path folderOf(int tenant) {
        return root.resolve(Integer.toString(tenant));
    }

    private Path pathOf(KeyBlock block) {
        return folderOf(block.tenant()).resolve(block.name());
    }
}
