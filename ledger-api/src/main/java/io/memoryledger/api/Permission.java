package io.memoryledger.api;

/** What a key may do. */
public enum Permission implements WireName {
    ADMIN,
    INGEST,
    VOUCH,
    CAPTURE,
    RECALL,
    ACT,
    REVIEW,
    RESPOND,
    ERASE,
    AUDIT;

    /** Whether a key that is pinned to a subject can hold it. */
    public boolean fitsPinnedKey() {
        return this == INGEST || this == CAPTURE || this == RECALL || this == ACT;
    }
}
