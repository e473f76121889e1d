package io.memoryledger.core.decision;

import io.memoryledger.api.Call;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.model.Incident;
import java.util.List;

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
     * @param triagesDue the server's own calls that have to judge what was written
     */
    record Accepted<R>(R reply, boolean created, boolean lookDue, List<Call<Incident>> triagesDue)
            implements Result<R> {
        public Accepted(R reply, boolean created) {
            this(reply, created, false, List.of());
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
