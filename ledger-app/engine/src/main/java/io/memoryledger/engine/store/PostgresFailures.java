package io.memoryledger.engine.store;

import com.zaxxer.hikari.SQLExceptionOverride;
import java.sql.SQLException;

/** Drops a connection that has turned out to be read-only, so that the next one looks for the primary again. */
final class PostgresFailures implements SQLExceptionOverride {
    private static final String READ_ONLY = "25006";

    @java.lang.Override
    public Override adjudicate(SQLException failure) {
        return READ_ONLY.equals(failure.getSQLState()) ? Override.MUST_EVICT : Override.CONTINUE_EVICT;
    }
}
