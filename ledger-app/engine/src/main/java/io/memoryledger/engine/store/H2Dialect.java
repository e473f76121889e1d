package io.memoryledger.engine.store;

import com.zaxxer.hikari.HikariConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;

/** H2, which syncs only when it is told to. */
record H2Dialect(DatabaseSettings settings) implements Dialect {

    @Override
    public void configure(HikariConfig pool, boolean behindPooler) {
        // A trace file would keep the text of failed statements past an erasure.
        // With its usual cache of eight statements, H2 parses some of a commit's again each time.
        Map.of("RETENTION_TIME", "1000", "DB_CLOSE_ON_EXIT", "FALSE", "TRACE_LEVEL_FILE", "0", "QUERY_CACHE_SIZE", "64")
                .forEach((name, value) -> {
                    if (!settings.url().toUpperCase(Locale.ROOT).contains(";" + name + "=")) {
                        pool.addDataSourceProperty(name, value);
                    }
                });
        pool.setExceptionOverride(new H2Failures());
    }

    @Override
    public List<String> migrations() {
        return List.of("io/memoryledger/engine/db/migration");
    }

    @Override
    public KeyStorage keyStorage(JdbcTemplate sql) {
        String path = sql.queryForObject("SELECT DATABASE_PATH()", String.class);
        // A database in memory has no path.
        return path == null ? new KeyTable() : KeyFiles.beside(path, sql);
    }

    @Override
    public void sync(JdbcTemplate sql) {
        sql.execute(H2Dialect::writeOut);
        sql.execute("CHECKPOINT SYNC");
    }

    /** A checkpoint does not wait for changes that H2's background writer has taken up and not yet written. */
    private static boolean writeOut(Connection connection) throws SQLException {
        if (!(connection.unwrap(JdbcConnection.class).getSession() instanceof SessionLocal session)
                || !session.getDatabase().isPersistent()) {
            return false;
        }
        MVStore store = session.getDatabase().getStore().getMvStore();
        try {
            if (store.commit() < 0) {
                // Nothing was left to write. Any operation on the file first waits for the writes under way.
                store.executeFilestoreOperation(() -> {});
            }
            return true;
        } catch (MVStoreException e) {
            // The pool drops a dead connection only when a statement fails on it. Kept, it would fail every sync.
            try (Statement statement = connection.createStatement()) {
                statement.execute("CHECKPOINT SYNC");
            }
            throw new StorageException("the database's file cannot be written", e);
        }
    }

    @Override
    public void compact(JdbcTemplate owner) {
        Path file = Path.of(owner.queryForObject("SELECT DATABASE_PATH()", String.class) + ".mv.db");
        Object before = identityOf(file);
        // With debug logging, JdbcTemplate would ask the closed database for its warnings.
        owner.execute((Connection connection) -> {
            try (Statement statement = connection.createStatement()) {
                return statement.execute("SHUTDOWN COMPACT");
            }
        });
        // H2 writes a new file and moves it over the old one. It does not report a failure to do so.
        if (before != null && before.equals(identityOf(file))) {
            throw new StorageException(file + " was not rewritten; check that its disk has room for a second copy");
        }
    }

    private static @Nullable Object identityOf(Path file) {
        try {
            return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
        } catch (IOException e) {
            throw StorageException.of("the database's file cannot be read", e);
        }
    }
}
