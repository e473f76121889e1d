package io.memoryledger.engine.store;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** A pool of connections to a database whose schema is up to date. */
public final class Database implements AutoCloseable {
    /** A wait for a tenant's lock is cut into this many parts of the hold timeout, to look at the holder in between. */
    static final int LOCK_WAITS_PER_HOLD = 3;

    private static final int CONNECTIONS = 20;
    private static final int CONNECTION_WAIT_MILLIS = 5_000;
    private static final Set<String> LOCK_TIMEOUTS = Set.of("55P03", "HYT00");

    private final DatabaseSettings settings;
    private final Dialect dialect;
    private final @Nullable PooledNodeMark pooledMark;
    private final HikariDataSource pool;
    private final DataSource dataSource;
    private final JdbcTemplate sql;
    private final MismatchTable mismatches = new MismatchTable(this);
    private ContentKeys contentKeys = new ContentKeys(new KeyTable());

    private Database(DatabaseSettings settings, Dialect dialect) {
        this.settings = settings;
        this.dialect = dialect;
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl(settings.url());
        config.setUsername(settings.login().user());
        config.setPassword(settings.login().password());
        config.setMaximumPoolSize(CONNECTIONS);
        config.setMinimumIdle(2);
        config.setConnectionTimeout(CONNECTION_WAIT_MILLIS);
        config.setValidationTimeout(CONNECTION_WAIT_MILLIS / 2);
        // Catching up after the tenant's lock is taken has to see what the last holder committed.
        config.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
        boolean behindPooler;
        try {
            behindPooler = dialect.isBehindPooler(new JdbcTemplate(direct(settings, settings.login())));
            dialect.configure(config, behindPooler);
            pool = new HikariDataSource(config);
        } catch (RuntimeException e) {
            throw unusable(settings, "cannot be opened", e);
        }
        dataSource = settings.wrapper().apply(pool);
        sql = new JdbcTemplate(dataSource);
        pooledMark = behindPooler ? new PooledNodeMark(pool, dialect) : null;
    }

    /** Connects, and applies the migrations that are missing. */
    public static Database open(DatabaseSettings settings) {
        Database database = new Database(settings, Dialect.of(settings));
        try {
            if (settings.migrator() != null) {
                migrate(settings);
            }
            migrate(
                    settings,
                    database.dialect instanceof H2Dialect ? database.pool : direct(settings, settings.login()));
            database.contentKeys = new ContentKeys(database.dialect.keyStorage(database.sql));
            return database;
        } catch (RuntimeException e) {
            database.close();
            throw e;
        }
    }

    /** Connects to a witness's database as the node with this mark, and makes its tables if need be. */
    public static Database openWitness(DatabaseSettings settings, int mark) {
        if (!settings.url().startsWith("jdbc:postgresql:") || settings.url().matches("[^?]*@.*")) {
            throw new StorageException("the witness " + settings + " must be a folder, or a URL such as"
                    + " jdbc:postgresql://HOST/DATABASE?user=NAME&password=SECRET");
        }
        Database database = new Database(settings, new PostgresDialect(settings.holdTimeout(), mark));
        try {
            if (database.sql.queryForObject("SELECT to_regclass('server_secret')::text", String.class) != null) {
                throw new StorageException(
                        "the witness " + settings + " holds a ledger; give it a database of its own");
            }
            migrate(
                    settings,
                    flyway(direct(settings, settings.login()))
                            .locations("io/memoryledger/engine/db/witness")
                            .table("witness_schema_history"));
            return database;
        } catch (RuntimeException e) {
            database.close();
            throw e;
        }
    }

    /** Applies the missing migrations as the tables' owner, grants the other roles their rights, and counts the former. */
    public static int migrate(DatabaseSettings settings) {
        Dialect dialect = Dialect.of(settings);
        DataSource owner = direct(settings, settings.owner());
        int applied = migrate(settings, owner);
        explaining(settings, "cannot be granted to its roles", () -> dialect.grant(new JdbcTemplate(owner)));
        return applied;
    }

    /** Rewrites the database's files without their deleted rows. No node may have it open in this process. */
    public static void compact(DatabaseSettings settings) {
        Dialect dialect = Dialect.of(settings);
        explaining(
                settings,
                "cannot be compacted",
                () -> dialect.compact(new JdbcTemplate(direct(settings, settings.owner()))));
    }

    /** Whether other nodes may be appending too. */
    public boolean shared() {
        return !settings.exclusive();
    }

    /** Tells this node from the others. */
    public int nodeMark() {
        return dialect.mark();
    }

    /** The marks of the other nodes that are connected now. */
    public List<Integer> otherNodes() {
        return dialect.otherNodes(sql);
    }

    /** How long to wait for another node before giving up on it. */
    public Duration holdTimeout() {
        return settings.holdTimeout();
    }

    public DataSource dataSource() {
        return dataSource;
    }

    /** Runs each statement in a transaction of its own. */
    public JdbcTemplate sql() {
        return sql;
    }

    /** On PostgreSQL, commits one change durably in one round trip, also behind a pooler, and counts its rows. */
    public int commitAlone(String change, Object... values) {
        return sql.queryForList(change + " RETURNING " + PostgresDialect.DURABLE_COMMIT, values)
                .size();
    }

    public ContentKeys contentKeys() {
        return contentKeys;
    }

    /** Runs each statement on a connection of its own, for work that may outlast the pool's timeouts. */
    public JdbcTemplate slowSql() {
        return new JdbcTemplate(direct(settings, settings.login()));
    }

    public boolean isPostgres() {
        return dialect instanceof PostgresDialect;
    }

    /** A tenant's log, outside any transaction. */
    public EventTable events(TenantRow tenant) {
        return new EventTable(sql, tenant, contentKeys(), mismatches);
    }

    public Transaction begin() {
        return new Transaction(dataSource, dialect, contentKeys(), mismatches);
    }

    /** Begins a transaction during which no other node appends to the tenant. It outwaits a holder that has frozen. */
    public Transaction beginHolding(TenantRow tenant) {
        for (int waits = 0; ; waits++) {
            Transaction transaction = begin();
            try {
                if (shared()) {
                    new TenantTable(transaction.sql()).lock(tenant);
                }
                return transaction;
            } catch (RuntimeException e) {
                transaction.close();
                boolean timedOut = NestedExceptionUtils.getRootCause(e) instanceof SQLException cause
                        && LOCK_TIMEOUTS.contains(String.valueOf(cause.getSQLState()));
                if (!timedOut || waits > LOCK_WAITS_PER_HOLD + 1) {
                    throw e;
                }
                dialect.freeIfAbandoned(sql, tenant);
            }
        }
    }

    /** Makes durable what was committed outside a {@link Transaction}, or by one that then failed. */
    public void sync() {
        dialect.sync(sql);
    }

    @Override
    public void close() {
        if (pooledMark != null) {
            pooledMark.close();
        }
        pool.close();
    }

    /** Without the pool's timeouts, which long work would run into. */
    private static DataSource direct(DatabaseSettings settings, Login login) {
        DriverManagerDataSource source = new DriverManagerDataSource(settings.url());
        source.setConnectionProperties(Dialect.of(settings).driverSettings());
        source.setUsername(login.user());
        source.setPassword(login.password());
        return source;
    }

    private static int migrate(DatabaseSettings settings, DataSource source) {
        return migrate(
                settings,
                flyway(source).locations(Dialect.of(settings).migrations().toArray(String[]::new)));
    }

    private static FluentConfiguration flyway(DataSource source) {
        return Flyway.configure(Database.class.getClassLoader())
                .dataSource(source)
                // By default it would accept the schema of a later release.
                .ignoreMigrationPatterns(new String[0]);
    }

    private static int migrate(DatabaseSettings settings, FluentConfiguration flyway) {
        try {
            return flyway.load().migrate().migrationsExecuted;
        } catch (RuntimeException e) {
            throw unusable(settings, "cannot be brought to this release's schema", e);
        }
    }

    private static void explaining(DatabaseSettings settings, String problem, Runnable work) {
        try {
            work.run();
        } catch (DataAccessException e) {
            throw unusable(settings, problem, e);
        }
    }

    private static StorageException unusable(DatabaseSettings settings, String problem, RuntimeException failure) {
        // The outermost may be no more than a failure to clean up after the real one.
        List<String> reasons = Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
                .filter(SQLException.class::isInstance)
                .map(each -> String.valueOf(each.getMessage()))
                .distinct()
                .toList();
        String cause = reasons.isEmpty() ? String.valueOf(failure.getMessage()) : String.join("; after: ", reasons);
        return new StorageException(
                "the database " + settings + " " + problem + ": " + cause.replace(settings.url(), settings.toString()),
                failure);
    }
}
