package io.memoryledger.engine.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.zaxxer.hikari.HikariConfig;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.ResultSet;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ThreadLocalRandom;
import org.postgresql.PGConnection;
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
    private static final String DURABLE_VALUE = "replace(current_setting('synchronous_commit'), 'off', 'on')";

    static final String DURABLE_COMMIT = "set_config('synchronous_commit', " + DURABLE_VALUE + ", true)";

    /**
     * Set for each transaction, since a pooler gives the next one another session. Catching up under the tenant's lock
     * has to see what the last holder committed.
     */
    private static final String TRANSACTION_SETTINGS = """
            SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
            SELECT set_config('idle_in_transaction_session_timeout', '%d', true), set_config('lock_timeout', '%d', true),
            """ + DURABLE_COMMIT;

    private static final Map<String, String> DRIVER_SETTINGS = Map.of(
            "ApplicationName", "memory-ledger",
            // The details of an error quote the row, and so users' text.
            "logServerErrorDetail", "false",
            // The driver would take the first host that answers, and remember for ten seconds which is a standby.
            "targetServerType", "primary",
            "hostRecheckSeconds", "1",
            // A pooler may run the next statement in a session that has not prepared it.
            "prepareThreshold", "0",
            "tcpKeepAlive", "true");

    PostgresDialect(Duration holdTimeout) {
        this(holdTimeout, ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE));
    }

    @Override
    public Properties driverSettings() {
        Properties settings = new Properties();
        settings.putAll(DRIVER_SETTINGS);
        return settings;
    }

    /** A pooler makes up the process id that it gives its client. */
    @Override
    public boolean isBehindPooler(JdbcTemplate sql) {
        return Boolean.TRUE.equals(sql.query(
                "SELECT pg_backend_pid()",
                (ResultSet row) -> row.next()
                        && row.getInt(1)
                                != row.getStatement()
                                        .getConnection()
                                        .unwrap(PGConnection.class)
                                        .getBackendPID()));
    }

    @Override
    public void configure(HikariConfig pool, boolean behindPooler) {
        Properties settings = driverSettings();
        settings.setProperty("reWriteBatchedInserts", "true");
        settings.setProperty("socketTimeout", "60");
        if (!behindPooler) {
            settings.remove("prepareThreshold");
            pool.setConnectionInitSql("SET lock_timeout = " + lockWaitMillis()
                    + "; SELECT set_config('synchronous_commit', " + DURABLE_VALUE + ", false)"
                    // A node whose machine has died must not pass for a running one for hours.
                    + "; SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 4"
                    + "; SELECT pg_advisory_lock_shared(" + SCHEMA + ", " + mark + ")");
        }
        pool.setDataSourceProperties(settings);
        pool.setExceptionOverride(new PostgresFailures());
    }

    @Override
    public void begin(JdbcTemplate transaction) {
        transaction.execute(TRANSACTION_SETTINGS.formatted(holdTimeout.toMillis(), lockWaitMillis()));
    }

    @Override
    public void markUntilTransactionEnds(JdbcTemplate transaction) {
        // SET comes last because it keeps no snapshot open, which would hold back VACUUM.
        transaction.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock_shared("
                + SCHEMA + ", " + mark + "); SET LOCAL idle_in_transaction_session_timeout = '15s'");
    }

    private long lockWaitMillis() {
        return holdTimeout.toMillis() / Database.LOCK_WAITS_PER_HOLD;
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
