package io.memoryledger.engine.store;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import org.jspecify.annotations.Nullable;

/** A tenant's stored events are not a log that this release can replay. */
public final class DamagedLogException extends LedgerException {
    private static final long serialVersionUID = 1;

    DamagedLogException(long sequence, String problem, @Nullable Throwable cause) {
        super(
                RefusalCode.UNAVAILABLE,
                "the tenant is not served, because its replay stopped at event " + sequence + ": " + problem,
                cause);
    }
}
