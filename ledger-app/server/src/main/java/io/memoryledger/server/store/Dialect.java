package io.memoryledger.server.store;

import com.zaxxer.hikari.HikariConfig;
import java.util.Locale;
import java.util.Map;
import org.springframework.jdbc.core.JdbcTemplate;

/** All that differs between the two databases. */
public enum Dialect {
    H2 {
        @Override
        void configure(HikariConfig pool, DatabaseSettings settings) {
            // A trace file would keep the text of failed statements past an erasure.
            Map.of(
                            "RETENTION_TIME",
                            "1000",
                            "DB_CLOSE_ON_EXIT",
                            "FALSE",
                            "TRACE_LEVEL_FILE",
                            "0",
                            "LOCK_TIMEOUT",
                            "" + settings.holdTimeout().toMillis())
                    .forEach((name, value) -> {
                        if (!settings.url().toUpperCase(Locale.ROOT).contains(";" + name + "=")) {
                            pool.addDataSourceProperty(name, value);
                        }
                    });
            pool.setExceptionOverride(new H2Failures());
        }

        @Override
        void sync(JdbcTemplate sql) {
            sql.execute("CHECKPOINT SYNC");
        }

        @Override
        void compact(JdbcTemplate sql) {
            sql.execute("SHUTDOWN COMPACT");
        }
    },

    POSTGRESQL {
        @Override
        void configure(HikariConfig pool, DatabaseSettings settings) {
            long hold = settings.holdTimeout().toMillis();
            pool.addDataSourceProperty("ApplicationName", "memory-ledger");
            // The details of an error quote the row, and so users' text.
            pool.addDataSourceProperty("logServerErrorDetail", "false");
            pool.addDataSourceProperty("reWriteBatchedInserts", "true");
            pool.addDataSourceProperty("tcpKeepAlive", "true");
            pool.addDataSourceProperty("socketTimeout", "60");
            pool.setConnectionInitSql(
                    "SET idle_in_transaction_session_timeout = " + hold + "; SET lock_timeout = " + hold);
        }

        @Override
        void sync(JdbcTemplate sql) {
            // A commit is durable by itself.
        }

        @Override
        void compact(JdbcTemplate sql) {
            sql.execute("VACUUM FULL");
        }
    };

    static Dialect of(DatabaseSettings settings) {
        if (settings.url().startsWith("jdbc:h2:")) {
            return H2;
        }
        if (settings.url().startsWith("jdbc:postgresql:")) {
            return POSTGRESQL;
        }
        throw new StorageException(
                "the database's URL must start with jdbc:postgresql: or jdbc:h2:, and is " + settings);
    }

    abstract void configure(HikariConfig pool, DatabaseSettings settings);

    /** Makes all that is committed durable. */
    abstract void sync(JdbcTemplate sql);

    /** Rewrites the files without their deleted rows. */
    abstract void compact(JdbcTemplate sql);
}
