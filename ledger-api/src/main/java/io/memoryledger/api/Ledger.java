package io.memoryledger.api;

/** A ledger as one key sees it, whether over HTTP, in the server's own process or in a test. */
public interface Ledger {
    /**
     * Sends a command or a query, and waits for its reply.
     *
     * @throws LedgerException if it is refused
     */
    <R> R call(Call<R> call);
}
