package io.memoryledger.engine.finality;

import io.memoryledger.engine.store.Database;
import io.memoryledger.engine.store.ErasureTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;

/** Takes destroyed keys, and the first release's unencrypted rows, out of PostgreSQL's tables and write-ahead log. */
final class PostgresFiles {
    private final ErasureTable erasures;
    private final JdbcTemplate sql;
    private final WriteAheadLog log;

    /** Those that wait for the log to be gone up to {@link #lastSegment}. Later ones must not move that goal. */
    private List<ErasureTable.Unfinished> logged = List.of();

    private String lastSegment = "";

    PostgresFiles(Database database) {
        erasures = new ErasureTable(database.sql());
        sql = database.slowSql();
        log = new WriteAheadLog(sql);
    }

    boolean haveWork() {
        return Stream.of(ErasureTable.UPGRADE, ErasureTable.TABLES, ErasureTable.WAL)
                .anyMatch(holder -> !erasures.unfinishedBy(holder).isEmpty());
    }

    /** Does what can be done now. Any number of nodes can do it at once. */
    void clean() {
        List<ErasureTable.Unfinished> upgraded = erasures.unfinishedBy(ErasureTable.UPGRADE);
        if (!upgraded.isEmpty() && rewrite("contents") && rewrite("vectors")) {
            // It had samples of vectors and salts. A role that may not do this gets a mere warning.
            sql.execute("VACUUM FULL pg_catalog.pg_statistic");
            upgraded.forEach(erasure -> erasures.handOver(ErasureTable.UPGRADE, ErasureTable.WAL, erasure));
        }
        List<ErasureTable.Unfinished> destroyed = new ArrayList<>(erasures.unfinishedBy(ErasureTable.TABLES));
        destroyed.removeAll(Set.copyOf(erasures.unfinishedBy(ErasureTable.KEYS)));
        if (!destroyed.isEmpty() && rewrite("content_keys")) {
            destroyed.forEach(erasure -> erasures.handOver(ErasureTable.TABLES, ErasureTable.WAL, erasure));
        }
        cleanLog();
    }

    private void cleanLog() {
        if (logged.isEmpty()) {
            List<ErasureTable.Unfinished> waiting = erasures.unfinishedBy(ErasureTable.WAL);
            if (waiting.isEmpty()) {
                return;
            }
            lastSegment = log.endSegment();
            logged = waiting;
        }
        if (log.destroyUpTo(lastSegment)) {
            logged.forEach(erasure -> erasures.finish(ErasureTable.WAL, erasure));
            logged = List.of();
        }
    }

    /** Answers whether no deleted row is left in its files. */
    private boolean rewrite(String table) {
        return Boolean.TRUE.equals(sql.queryForObject("SELECT rewrite_table(?)", Boolean.class, table));
    }
}
