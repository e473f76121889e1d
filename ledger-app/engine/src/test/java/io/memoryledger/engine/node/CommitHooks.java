package io.memoryledger.engine.node;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/** Wraps a node's connections, so that a test can count, stop or break its commits. */
public final class CommitHooks implements UnaryOperator<DataSource> {
    final AtomicInteger commits = new AtomicInteger();
    volatile Runnable beforeCommit = () -> {};
    volatile Runnable afterCommit = () -> {};

    /** As if the node died each time that the database had taken a commit. */
    public void failAfterEachCommit() {
        afterCommit = () -> {
            throw new IllegalStateException("a drill");
        };
    }

    void reset() {
        beforeCommit = () -> {};
        afterCommit = () -> {};
    }

    /** Starts a call and stops its commit with the transaction open. The returned action lets it go on, and awaits its reply. */
    <T> Supplier<T> holdCommitOf(Supplier<T> call) {
        CompletableFuture<Void> reached = new CompletableFuture<>();
        CompletableFuture<Void> released = new CompletableFuture<>();
        beforeCommit = () -> {
            beforeCommit = () -> {};
            reached.complete(null);
            released.orTimeout(60, TimeUnit.SECONDS).join();
        };
        CompletableFuture<T> reply = meanwhile(call);
        reached.orTimeout(60, TimeUnit.SECONDS).join();
        return () -> {
            released.complete(null);
            return reply.join();
        };
    }

    /** Runs work on a thread of its own. */
    public static <T> CompletableFuture<T> meanwhile(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, task -> new Thread(task).start());
    }

    @Override
    public DataSource apply(DataSource pool) {
        return new DelegatingDataSource(pool) {
            @Override
            public Connection getConnection() throws SQLException {
                return watched(pool.getConnection());
            }
        };
    }

    private Connection watched(Connection connection) {
        return (Connection) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Connection.class}, (proxy, method, arguments) -> {
                    boolean commit = method.getName().equals("commit")
                            && !Thread.currentThread().getName().startsWith("ledger-erasures");
                    if (commit) {
                        commits.incrementAndGet();
                        beforeCommit.run();
                    }
                    Object result;
                    try {
                        result = method.invoke(connection, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                    if (commit) {
                        afterCommit.run();
                    }
                    return result;
                });
    }
}
