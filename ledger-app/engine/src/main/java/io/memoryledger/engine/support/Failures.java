package io.memoryledger.engine.support;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.engine.store.StorageException;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;

/** Turns what went wrong into a refusal, and into a log line. */
public final class Failures {
    private static final Logger LOG = LoggerFactory.getLogger(Failures.class);
    private static final int FRAMES = 12;

    private Failures() {}

    /** Runs work that refuses with nothing but a {@link LedgerException}. */
    public static <T> T refusing(Supplier<T> work) {
        try {
            return work.get();
        } catch (LedgerException refusal) {
            throw refusal;
        } catch (RuntimeException e) {
            throw unavailable(e);
        }
    }

    public static LedgerException unavailable(Throwable failure) {
        if (failure instanceof LedgerException refusal && refusal.code() == RefusalCode.UNAVAILABLE) {
            return refusal;
        }
        LOG.error("A call failed: {}", describe(failure));
        String cause = StorageException.isBehind(failure) ? "the ledger's storage failed" : "the server failed";
        return new LedgerException(
                RefusalCode.UNAVAILABLE,
                cause + ", and its log says why; the call may or may not have taken effect, and can be sent again",
                failure);
    }

    /** Other messages than these may quote users' text, so the place stands in for them. */
    public static String describe(Throwable failure) {
        Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
        if (cause instanceof SQLException sql) {
            return sql.getClass().getSimpleName() + " with SQLState " + sql.getSQLState();
        }
        if (cause instanceof StorageException || (cause instanceof IOException && StorageException.isBehind(failure))) {
            return cause.toString();
        }
        return Arrays.stream(cause.getStackTrace())
                .limit(FRAMES)
                .map(StackTraceElement::toString)
                .collect(Collectors.joining(" < ", cause.getClass().getName() + " at ", ""));
    }
}
