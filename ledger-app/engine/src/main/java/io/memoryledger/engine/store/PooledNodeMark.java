package io.memoryledger.engine.store;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.jdbc.support.JdbcUtils;

/**
 * Shows other nodes that this one runs, from behind a pooler. There a session's lock would outlive the node, so the
 * lock belongs to a transaction that stays open and does nothing else.
 */
final class PooledNodeMark implements AutoCloseable {
    private static final int RENEW_SECONDS = 2;

    private final DataSource pool;
    private final Dialect dialect;
    private final ScheduledExecutorService renewals = Executors.newSingleThreadScheduledExecutor(work -> {
        Thread thread = new Thread(work, "ledger-node-mark");
        thread.setDaemon(true);
        return thread;
    });
    private @Nullable Connection connection;

    @SuppressWarnings("FutureReturnValueIgnored") // Closing the executor ends the task.
    PooledNodeMark(DataSource pool, Dialect dialect) {
        this.pool = pool;
        this.dialect = dialect;
        renew();
        renewals.scheduleWithFixedDelay(this::renew, RENEW_SECONDS, RENEW_SECONDS, TimeUnit.SECONDS);
    }

    private synchronized void renew() {
        if (renewals.isShutdown()) {
            return;
        }
        try {
            if (connection == null) {
                connection = pool.getConnection();
                connection.setAutoCommit(false);
            }
            dialect.markUntilTransactionEnds(new JdbcTemplate(new SingleConnectionDataSource(connection, true)));
        } catch (SQLException | DataAccessException databaseIsAway) {
            release();
        }
    }

    /** The pool rolls the transaction back. */
    private synchronized void release() {
        JdbcUtils.closeConnection(connection);
        connection = null;
    }

    @Override
    public void close() {
        renewals.shutdown();
        release();
    }
}
