package io.memoryledger.engine.store;

import java.time.Duration;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a database.
 *
 * @param migrator changes the schema, so that {@code login} need not be allowed to
 * @param exclusive whether this is the only node that can reach it
 * @param holdTimeout how long a silent node may keep a tenant locked
 * @param wrapper wraps the pool, to trace calls or make them fail
 */
public record DatabaseSettings(
        String url,
        Login login,
        @Nullable Login migrator,
        boolean exclusive,
        Duration holdTimeout,
        UnaryOperator<DataSource> wrapper) {

    /** The user that owns the tables. */
    Login owner() {
        return migrator == null ? login : migrator;
    }

    /** The URL without the parts that can hold a password. */
    @Override
    public String toString() {
        return url.replaceFirst("[?;].*", "").replaceFirst("//[^/]*@", "//");
    }
}
