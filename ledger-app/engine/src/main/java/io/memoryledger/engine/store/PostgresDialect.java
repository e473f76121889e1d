package io.memoryledger.engine.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.zaxxer.hikari.HikariConfig;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * PostgreSQL, which also does all the coordinating between nodes.
 *
 * @param mark tells this node's connections from other nodes': each holds a shared advisory lock on it
 */
record PostgresDialect(Duration holdTimeout, int mark) implements Dialect {
    /** The first key of those locks, since each schema can hold a ledger of its own. */
    private static final String SCHEMA = "(SELECT oid::int FROM pg_namespace WHERE nspname = current_schema())";

    private static final String OTHER_NODES = """
            SELECT DISTINCT l.objid::int FROM pg_locks l JOIN pg_database d ON d.oid = l.database
            WHERE d.datname = current_database() AND l.locktype = 'advisory' AND l.objsubid = 2
            AND l.classid::int = %s AND l.objid::int <> ?
            """.formatted(SCHEMA);

    private static final String SILENT_HOLDER = """
            SELECT pg_terminate_backend(a.pid) FROM tenants t JOIN pg_stat_activity a ON a.backend_xid = t.xmax
            WHERE t.number = ? AND a.wait_event_type = 'Client'
              AND a.state_change < clock_timestamp() - ? * INTERVAL '1 millisecond'
            """;

    /** Only {@code off} acknowledges before the disk has the commit. The other values are the operator's to choose. */
    private static final String DURABLE_COMMITS =
            "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'";

    PostgresDialect(Duration holdTimeout) {
        this(holdTimeout, ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE));
    }

    @Override
    public void configure(HikariConfig pool) {
        pool.addDataSourceProperty("ApplicationName", "memory-ledger");
        // The details of an error quote the row, and so users' text.
        pool.addDataSourceProperty("logServerErrorDetail", "false");
        pool.addDataSourceProperty("reWriteBatchedInserts", "true");
        pool.addDataSourceProperty("tcpKeepAlive", "true");
        pool.addDataSourceProperty("socketTimeout", "60");
        long hold = holdTimeout.toMillis();
        pool.setConnectionInitSql("SET idle_in_transaction_session_timeout = " + hold + "; SET lock_timeout = "
                + hold / Database.LOCK_WAITS_PER_HOLD + "; " + DURABLE_COMMITS
                // A node whose machine has died must not pass for a running one for hours.
                + "; SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 4"
                + "; SELECT pg_advisory_lock_shared(" + SCHEMA + ", " + mark + ")");
    }

    @Override
    public List<Integer> otherNodes(JdbcTemplate sql) {
        return sql.query(OTHER_NODES, (row, index) -> row.getInt(1), mark);
    }

    @Override
    public List<String> migrations() {
        return List.of("io/memoryledger/engine/db/migration", "io/memoryledger/engine/db/postgresql");
    }

    @Override
    public void grant(JdbcTemplate owner) {
        requireOwner(owner, "migrating");
        try {
            owner.execute(new ClassPathResource(
                            "io/memoryledger/engine/db/grants.sql", PostgresDialect.class.getClassLoader())
                    .getContentAsString(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** PostgreSQL's own timeout misses a node that freezes in the middle of sending a batch. */
    @Override
    public void freeIfAbandoned(JdbcTemplate sql, TenantRow tenant) {
        sql.queryForList(SILENT_HOLDER, tenant.number(), holdTimeout.toMillis());
    }

    @Override
    public void compact(JdbcTemplate owner) {
        // For anyone else, VACUUM skips the tables with a mere warning.
        requireOwner(owner, "compacting");
        owner.queryForList(
                        "SELECT quote_ident(tablename) FROM pg_tables WHERE schemaname = current_schema() AND tablename <> 'events'",
                        String.class)
                .forEach(table -> owner.execute("VACUUM FULL " + table));
    }

    private static void requireOwner(JdbcTemplate sql, String work) {
        if (!Boolean.TRUE.equals(sql.queryForObject(
                "SELECT pg_has_role(relowner, 'USAGE') FROM pg_class WHERE oid = 'contents'::regclass",
                Boolean.class))) {
            throw new StorageException(
                    work + " takes the role that owns the tables; set SPRING_FLYWAY_USER and SPRING_FLYWAY_PASSWORD");
        }
    }
}
