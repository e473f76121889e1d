package io.memoryledger.core.decision;

import io.memoryledger.api.LedgerException;

/**
 * What came of a submission. A refusal is a value, because a thrown one would evict the cached aggregate.
 *
 * @param <R> the reply
 */
public sealed interface Result<R> {
    /** The reply, or else the refusal, thrown. */
    Accepted<R> orThrow();

    /** {@code created} is false when what was asked for had already happened. */
    record Accepted<R>(R reply, boolean created) implements Result<R> {
        @Override
        public Accepted<R> orThrow() {
            return this;
        }
    }

    record Refused<R>(LedgerException refusal) implements Result<R> {
        @Override
        public Accepted<R> orThrow() {
            throw refusal;
        }
    }
}
