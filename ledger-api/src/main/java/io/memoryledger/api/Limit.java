package io.memoryledger.api;

/** The bounds on input. A server can set each one; past it, a call is {@code too_large}. */
public enum Limit implements WireName {
    REQUEST_BYTES(16 << 20),
    JSON_DEPTH(64),
    /** The names, values and brackets in one request, each of which costs far more heap than its bytes. */
    JSON_TOKENS(2_000_000),
    SOURCE_BYTES(1 << 20),
    MEMORY_BYTES(64 << 10),
    QUERY_BYTES(16 << 10),
    REASON_BYTES(16 << 10),
    METADATA_BYTES(16 << 10),
    ID_CHARACTERS(512),
    PARENTS(1_000),
    BATCH(1_000),
    /** The messages of one add, their parts, and the memories that it makes. */
    MESSAGES(10_000),
    RECALL(200),
    PAGE(1_000),
    /** Any other list, such as tags or records. */
    LIST(1_000),
    /** The items that one incident, verdict or erasure names. */
    ITEMS(500_000),
    REQUESTS_PER_SECOND(5_000),
    IMPORT_BYTES(256 << 20);

    private final int byDefault;

    Limit(int byDefault) {
        this.byDefault = byDefault;
    }

    public int byDefault() {
        return byDefault;
    }
}
