package io.memoryledger.api;

/** The stable reason for which a call was refused. */
public enum RefusalCode implements WireName {
    INVALID_REQUEST(400),
    UNAUTHENTICATED(401),
    FORBIDDEN(403),
    SELF_REVIEW(403),
    SUSPENDED(403),
    NOT_FOUND(404),
    SOURCE_TOMBSTONED(409),
    SOURCE_WITHHELD(409),
    SESSION_COMPROMISED(409),
    SESSION_CLOSED(409),
    CONFLICT(409),
    TOO_LARGE(413),
    KIND_NOT_ALLOWED(422),
    FACT_NOT_ALLOWED(422),
    FACT_MISMATCH(422),
    QUOTE_MISMATCH(422),
    NOT_SEEN(422),
    RATE_LIMITED(429),
    /** The outcome is unknown, and the call can be retried. */
    UNAVAILABLE(503);

    private final int httpStatus;

    RefusalCode(int httpStatus) {
        this.httpStatus = httpStatus;
    }

    public int httpStatus() {
        return httpStatus;
    }

    /** A refusal with this code, to be thrown. */
    public LedgerException because(String detail) {
        return new LedgerException(this, detail);
    }
}
