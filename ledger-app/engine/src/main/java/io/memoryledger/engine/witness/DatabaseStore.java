package io.memoryledger.engine.witness;

import io.memoryledger.engine.store.Database;
import io.memoryledger.engine.store.DatabaseSettings;
import io.memoryledger.engine.store.StorageException;
import io.memoryledger.engine.support.Failures;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * A witness in PostgreSQL, with a row for each write to a file. Every statement commits by itself, so a frozen node
 * holds nobody up. Names sort by their bytes, and none has a character above {@code z}.
 */
final class DatabaseStore implements WitnessStore {
    /** PostgreSQL ends a session a moment after its connection is closed. */
    private static final int LOOKS = 40;

    private static final long LOOK_MILLIS = 50;
    private static final String INSERT = "INSERT INTO witness_files (name, start, bytes) ";

    private static final String APPEND = INSERT + """
            SELECT name, start + octet_length(bytes), ?
            FROM (SELECT * FROM witness_files WHERE name = ? ORDER BY start DESC LIMIT 1) last
            WHERE start + octet_length(bytes) = ? ON CONFLICT DO NOTHING
            """;

    /** Jumps from each entry to the next through the index, past all that is inside a folder. */
    private static final String LIST = """
            WITH RECURSIVE given AS (SELECT ?::text COLLATE "C" AS folder),
            found (name) AS (
                SELECT (SELECT min(name) FROM witness_files WHERE name > folder) FROM given
                UNION ALL
                SELECT (SELECT min(name) FROM witness_files WHERE name >
                    folder || regexp_replace(substr(found.name, length(folder) + 1), '/.*', '/~'))
                FROM found, given WHERE starts_with(found.name, folder))
            SELECT split_part(substr(name, length(folder) + 1), '/', 1) FROM found, given
            WHERE starts_with(name, folder) ORDER BY 1
            """;

    private final DatabaseSettings settings;
    private final Database database;

    private DatabaseStore(DatabaseSettings settings, Database database) {
        this.settings = settings;
        this.database = database;
    }

    static DatabaseStore open(DatabaseSettings settings, int mark) {
        return new DatabaseStore(settings, Database.openWitness(settings, mark));
    }

    /** Its connections show the mark already. Each side looks only after that, so two rivals cannot both pass. */
    @Override
    public boolean lock() {
        for (int look = 0; look < LOOKS; look++) {
            if (explaining(database::otherNodes).stream().allMatch(other -> other >= 0 && database.nodeMark() >= 0)) {
                return true;
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(LOOK_MILLIS));
        }
        return false;
    }

    @Override
    public boolean isLockedBy(int mark) {
        return explaining(database::otherNodes).contains(mark);
    }

    @Override
    public boolean isFile(String name) {
        return !using(sql -> sql.queryForList("SELECT 1 FROM witness_files WHERE name = ? AND start = 0", name))
                .isEmpty();
    }

    @Override
    public Optional<byte[]> read(String name) {
        List<byte[]> parts = using(sql -> sql.query(
                "SELECT bytes FROM witness_files WHERE name = ? ORDER BY start",
                (row, index) -> row.getBytes(1),
                name));
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        parts.forEach(file::writeBytes);
        return parts.isEmpty() ? Optional.empty() : Optional.of(file.toByteArray());
    }

    @Override
    public List<String> list(String folder) {
        return using(sql -> sql.query(LIST, (row, index) -> row.getString(1), folder + "/"));
    }

    @Override
    public boolean create(String name, byte[] bytes) {
        return update(INSERT + "VALUES (?, 0, ?) ON CONFLICT DO NOTHING", name, bytes);
    }

    @Override
    public void replace(String name, byte[] bytes) {
        update(INSERT + "VALUES (?, 0, ?) ON CONFLICT (name, start) DO UPDATE SET bytes = excluded.bytes", name, bytes);
    }

    @Override
    public boolean append(String name, long length, byte[] bytes) {
        return length == 0 ? create(name, bytes) : update(APPEND, bytes, name, length);
    }

    @Override
    public void sync(String folder) {
        // A row is durable before another session sees it.
    }

    @Override
    public void delete(String name) {
        update("DELETE FROM witness_files WHERE name = ? OR (name > ? AND name < ?)", name, name + "/", name + "/~");
    }

    @Override
    public void move(String from, String to) {
        update(
                "UPDATE witness_files SET name = ? || substr(name, ?) WHERE name > ? AND name < ?",
                to,
                from.length() + 1,
                from + "/",
                from + "/~");
    }

    @Override
    public void close() {
        database.close();
    }

    private boolean update(String statement, Object... values) {
        return explaining(() -> database.commitAlone(statement, values)) > 0;
    }

    private <T> T using(Function<JdbcTemplate, T> work) {
        return explaining(() -> work.apply(database.sql()));
    }

    private <T> T explaining(Supplier<T> work) {
        try {
            return work.get();
        } catch (DataAccessException e) {
            // With a cause, the log would show that alone, and not which of the two databases failed.
            throw new StorageException("the witness " + settings + " is not usable: " + Failures.describe(e));
        }
    }
}
