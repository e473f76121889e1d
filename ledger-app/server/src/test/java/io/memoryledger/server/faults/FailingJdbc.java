package io.memoryledger.server.faults;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.sql.DataSource;

/** Makes one chosen JDBC call of a command fail, before it has any effect or after. */
final class FailingJdbc {
    private static final Set<Class<?>> FOLLOWED = Set.of(
            Connection.class, Statement.class, PreparedStatement.class, CallableStatement.class, ResultSet.class);

    private final Predicate<Method> counted;
    private final AtomicInteger remaining = new AtomicInteger();
    private volatile Thread caller;
    private volatile boolean afterwards;
    private volatile String failed;

    FailingJdbc(Predicate<Method> counted) {
        this.counted = counted;
    }

    DataSource wrap(DataSource real) {
        return DataSource.class.cast(proxy(DataSource.class, real));
    }

    /** Counts from 1, over the calls of this thread and of those that commit. */
    void arm(int nth, boolean afterItsEffect) {
        caller = Thread.currentThread();
        afterwards = afterItsEffect;
        failed = null;
        remaining.set(nth);
    }

    /** The name of the call that was made to fail, if the command got that far. */
    Optional<String> disarm() {
        remaining.set(0);
        return Optional.ofNullable(failed);
    }

    private Object proxy(Class<?> type, Object real) {
        return Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {type}, (self, method, arguments) -> {
            String name = method.getName();
            boolean fails = isDue(method);
            // A pool takes a connection back even if closing it fails, and hands none out if getting it does.
            boolean hasEffect = !fails || name.equals("close") || (afterwards && !name.equals("getConnection"));
            Object result;
            try {
                result = hasEffect ? method.invoke(real, arguments) : null;
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
            if (fails) {
                failed = name;
                throw new SQLException("injected", "08006");
            }
            return result != null && FOLLOWED.contains(method.getReturnType())
                    ? proxy(method.getReturnType(), result)
                    : result;
        });
    }

    private boolean isDue(Method method) {
        Thread thread = Thread.currentThread();
        return (thread == caller || thread.getName().startsWith("ledger-commit"))
                && Stream.of(method.getExceptionTypes()).anyMatch(thrown -> thrown.isAssignableFrom(SQLException.class))
                && counted.test(method)
                && remaining.getAndUpdate(left -> Math.max(0, left - 1)) == 1;
    }
}
