package io.memoryledger.engine.store;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;

/**
 * A tenant as the database knows it.
 *
 * @param number stands for it in other tables and in file names, where an id, being any string, cannot
 */
public record TenantRow(int number, String id) {
    static final long PLACES = 1_000_000_000_000L;

    /** The key of one of its events, and of that event's content. */
    public long place(long sequence) {
        return number * PLACES + Math.max(0, Math.min(sequence, PLACES - 1));
    }

    /** The first place that is not its own. */
    public long end() {
        return place(0) + PLACES;
    }

    /** For a call that was under way when the tenant was deleted. */
    public LedgerException deletedRefusal() {
        return RefusalCode.UNAUTHENTICATED.because("tenant number " + number + " was deleted");
    }
}
