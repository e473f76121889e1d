package io.memoryledger.engine.store;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** One database transaction. Closing it rolls back whatever is not committed. */
public final class Transaction implements AutoCloseable {
    private final Dialect dialect;
    private final Connection connection;
    private final SingleConnectionDataSource borrowed;
    private final JdbcTemplate sql;
    private final ContentKeys keys;
    private final MismatchTable mismatches;
    private boolean open;

    Transaction(DataSource dataSource, Dialect dialect, ContentKeys keys, MismatchTable mismatches) {
        this.mismatches = mismatches;
        this.keys = keys;
        this.dialect = dialect;
        try {
            connection = dataSource.getConnection();
        } catch (SQLException e) {
            throw new StorageException("no connection to the database", e);
        }
        borrowed = new SingleConnectionDataSource(connection, true);
        sql = new JdbcTemplate(borrowed);
        try {
            connection.setAutoCommit(false);
            open = true;
            dialect.begin(sql);
        } catch (SQLException | DataAccessException e) {
            close();
            throw new StorageException("a transaction could not begin", e);
        }
    }

    /** Runs statements inside this transaction. */
    public JdbcTemplate sql() {
        return sql;
    }

    /** A tenant's log, as this transaction sees it. */
    public EventTable events(TenantRow tenant) {
        return new EventTable(sql, tenant, keys, mismatches);
    }

    /** Durable on return. If it fails, the outcome is unknown. */
    public void commit() {
        try {
            connection.commit();
        } catch (SQLException e) {
            throw new StorageException("a commit failed", e);
        }
        open = false;
        dialect.sync(sql);
    }

    /** The connection, which its borrower cannot close. */
    Connection connection() throws SQLException {
        return borrowed.getConnection();
    }

    @Override
    public void close() {
        try (connection) {
            if (open) {
                connection.rollback();
            }
        } catch (SQLException e) {
            throw new StorageException("a transaction could not end", e);
        }
    }
}
