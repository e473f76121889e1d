package io.memoryledger.engine.store;

import com.zaxxer.hikari.HikariConfig;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.ThreadLocalRandom;
import org.springframework.jdbc.core.JdbcTemplate;

/** All that differs between the two databases. */
sealed interface Dialect permits H2Dialect, PostgresDialect {

    static Dialect of(DatabaseSettings settings) {
        if (settings.url().startsWith("jdbc:h2:")) {
            return new H2Dialect(settings);
        }
        if (settings.url().matches("jdbc:postgresql://[^?]*@.*")) {
            // The driver would look the password up as part of a host's name.
            throw new StorageException("a JDBC URL cannot have a user and password before its host; end it with"
                    + " ?user=NAME&password=SECRET, or set SPRING_DATASOURCE_USERNAME and SPRING_DATASOURCE_PASSWORD");
        }
        if (settings.url().startsWith("jdbc:postgresql:")) {
            return new PostgresDialect(settings.holdTimeout());
        }
        throw new StorageException(
                "the database's URL must start with jdbc:postgresql: or jdbc:h2:, and is " + settings);
    }

    /** For every connection, in the pool or not. The URL overrides them. */
    default Properties driverSettings() {
        return new Properties();
    }

    /** Whether a pooler such as PgBouncer stands between, so that nothing may be kept in a session. */
    default boolean isBehindPooler(JdbcTemplate sql) {
        return false;
    }

    void configure(HikariConfig pool, boolean behindPooler);

    /** Runs first in each transaction. */
    default void begin(JdbcTemplate transaction) {}

    /** Shows this node's {@link #mark} to the others. It must be repeated every few seconds. */
    default void markUntilTransactionEnds(JdbcTemplate transaction) {}

    /** Flyway's locations. */
    List<String> migrations();

    /** Where the keys of content are kept. */
    default KeyStorage keyStorage(JdbcTemplate sql) {
        return new KeyTable();
    }

    /** Gives the other roles their rights to the tables. */
    default void grant(JdbcTemplate owner) {}

    /** Makes all that is committed durable. */
    default void sync(JdbcTemplate sql) {}

    /** Tells this node from the others. Where no other can ask for it, any number will do. */
    default int mark() {
        return ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE);
    }

    /** The marks of the other nodes that are connected now. */
    default List<Integer> otherNodes(JdbcTemplate sql) {
        return List.of();
    }

    /** Ends the session that has a tenant locked, if its node has gone silent. */
    default void freeIfAbandoned(JdbcTemplate sql, TenantRow tenant) {}

    /** Rewrites the files without their deleted rows, or fails. */
    void compact(JdbcTemplate owner);
}
