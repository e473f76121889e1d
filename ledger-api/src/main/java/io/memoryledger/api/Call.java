package io.memoryledger.api;

/**
 * Something to ask of a ledger. It never says who is asking: that comes from the key.
 *
 * @param <R> the reply
 */
public interface Call<R> {}
