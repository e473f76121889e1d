package io.memoryledger.server.store;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.jdbc.core.JdbcTemplate;

/** A pool of connections to a database whose schema is up to date. */
public final class Database implements AutoCloseable {
    private static final int CONNECTIONS = 20;
    private static final int CONNECTION_WAIT_MILLIS = 5_000;

    private final DatabaseSettings settings;
    private final Dialect dialect;
    private final HikariDataSource pool;
    private final DataSource dataSource;
    private final JdbcTemplate sql;

    private Database(DatabaseSettings settings, Login login) {
        this.settings = settings;
        dialect = Dialect.of(settings);
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl(settings.url());
        config.setUsername(login.user());
        config.setPassword(login.password());
        config.setMaximumPoolSize(CONNECTIONS);
        config.setMinimumIdle(2);
        config.setConnectionTimeout(CONNECTION_WAIT_MILLIS);
        config.setValidationTimeout(CONNECTION_WAIT_MILLIS / 2);
        // Catching up after the tenant's lock is taken has to see what the last holder committed.
        config.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
        dialect.configure(config, settings);
        try {
            pool = new HikariDataSource(config);
        } catch (RuntimeException e) {
            throw unusable("cannot be opened", e);
        }
        dataSource = settings.wrapper().apply(pool);
        sql = new JdbcTemplate(dataSource);
    }

    /** Connects, and applies the migrations that are missing. */
    public static Database open(DatabaseSettings settings) {
        if (settings.migrator() != null) {
            migrated(settings, settings.migrator()).close();
        }
        return migrated(settings, settings.login());
    }

    private static Database migrated(DatabaseSettings settings, Login login) {
        Database database = new Database(settings, login);
        try {
            Flyway.configure(Database.class.getClassLoader())
                    .dataSource(database.pool)
                    .ignoreMigrationPatterns(new String[0])
                    .load()
                    .migrate();
            return database;
        } catch (RuntimeException e) {
            database.close();
            throw database.unusable("cannot be brought to this release's schema", e);
        }
    }

    public Dialect dialect() {
        return dialect;
    }

    /** Whether other nodes may be appending too. */
    public boolean shared() {
        return !settings.exclusive();
    }

    public DataSource dataSource() {
        return dataSource;
    }

    /** Runs each statement in a transaction of its own. */
    public JdbcTemplate sql() {
        return sql;
    }

    public Transaction begin() {
        return new Transaction(dataSource, dialect);
    }

    /** Makes durable what was committed outside a {@link Transaction}, or by one that then failed. */
    public void sync() {
        dialect.sync(sql);
    }

    /** Rewrites the database's files without their deleted rows. Nothing else may be using it. */
    public void compact() {
        dialect.compact(sql);
    }

    @Override
    public void close() {
        pool.close();
    }

    private StorageException unusable(String problem, RuntimeException failure) {
        String cause = String.valueOf(
                NestedExceptionUtils.getMostSpecificCause(failure).getMessage());
        return new StorageException(
                "the database " + settings + " " + problem + ": " + cause.replace(settings.url(), settings.toString()),
                failure);
    }
}
