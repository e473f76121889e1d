package io.memoryledger.engine.store;

import java.io.IOException;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.springframework.dao.DataAccessException;

/** The database or a file could not be used. The message says which, and is fit to show to an operator. */
public final class StorageException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public StorageException(String message) {
        super(message);
    }

    public StorageException(String message, Throwable cause) {
        super(message, cause);
    }

    /** A file system's own message is often no more than the path, so its type is named too, in words. */
    public static StorageException of(String problem, IOException cause) {
        String type = cause.getClass().getSimpleName().replace("Exception", "");
        String words = type.replaceAll("(?<=[a-z])(?=[A-Z])", " ").toLowerCase(Locale.ROOT);
        return new StorageException(problem + ": " + words + " error: " + cause.getMessage(), cause);
    }

    /** Whether storage is to blame for a failure, rather than what was asked of it. */
    public static boolean isBehind(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .anyMatch(each -> each instanceof StorageException
                        || each instanceof SQLException
                        || each instanceof DataAccessException);
    }
}
