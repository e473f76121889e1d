package io.memoryledger.api;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A refusal. Its message names the cause. */
public class LedgerException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final RefusalCode code;

    public LedgerException(RefusalCode code, String detail) {
        this(code, detail, null);
    }

    public LedgerException(RefusalCode code, String detail, @Nullable Throwable cause) {
        super(detail, cause);
        this.code = code;
    }

    public RefusalCode code() {
        return code;
    }

    public String detail() {
        return requireNonNull(getMessage());
    }
}
