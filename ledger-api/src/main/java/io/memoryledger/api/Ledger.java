package io.memoryledger.api;

/** A ledger as one key sees it, whether over HTTP, in the server's own process or in a test. */
public interface Ledger {
    /**
     * Sends a command or a query, and waits for its reply.
     *
     * @throws LedgerException if it is refused
     */
    <R> R call(Call<R> call);

    /** The same ledger, storing these ids with the events of each call. One that only wraps another passes this on. */
    default Ledger withCorrelation(Correlation correlation) {
        return this;
    }
}
