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

    /**
     * A reply.
     *
     * @param created false when what was asked for had already happened
     * @param lookDue whether some incident of the tenant has yet to look outside its lineage
     */
    record Accepted<R>(R reply, boolean created, boolean lookDue) implements Result<R> {
        public Accepted(R reply, boolean created) {
            this(reply, created, false);
        }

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
