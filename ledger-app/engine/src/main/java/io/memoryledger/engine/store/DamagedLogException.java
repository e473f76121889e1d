package io.memoryledger.engine.store;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A tenant's stored events are not a log that this release can replay. */
public final class DamagedLogException extends LedgerException {
    private static final long serialVersionUID = 1;

    private final @Nullable String finding;

    DamagedLogException(long sequence, String problem, @Nullable Throwable cause) {
        this(sequence, problem + "; restore from a backup", "event " + sequence + ": " + problem, cause);
    }

    private DamagedLogException(long sequence, String problem, @Nullable String finding, @Nullable Throwable cause) {
        super(
                RefusalCode.UNAVAILABLE,
                "the tenant is not served, because its replay stopped at event " + sequence + ": " + problem,
                cause);
        this.finding = finding;
    }

    static DamagedLogException ofUnknownEvent(long sequence, IllegalStateException unknown) {
        return new DamagedLogException(sequence, String.valueOf(unknown.getMessage()), null, unknown);
    }

    /** What is wrong. Empty for an event that a later release may have written. */
    public Optional<String> finding() {
        return Optional.ofNullable(finding);
    }
}
