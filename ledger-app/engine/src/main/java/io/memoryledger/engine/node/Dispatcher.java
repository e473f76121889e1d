package io.memoryledger.engine.node;

import io.memoryledger.api.Call;
import io.memoryledger.api.Correlation;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.LedgerException;
import io.memoryledger.core.decision.Result;
import io.memoryledger.core.input.Limits;
import org.jspecify.annotations.Nullable;

/** The one way in for HTTP, MCP and the console. Each method refuses with a {@link LedgerException}. */
public interface Dispatcher {
    /** Whose secret this is. A revoked key is refused at once, on every node. */
    Caller authenticate(String secret);

    /** Checks the permission for a type of call, which can be done before a request's body is read. */
    void authorize(Caller caller, Class<?> callType);

    /** Runs a command, which is durable on return, or a query. */
    <R> Result.Accepted<R> dispatch(Caller caller, Call<R> call);

    Limits limits();

    /** The ledger as one key sees it, in this process. */
    default Ledger as(String secret) {
        return as(secret, null);
    }

    /** The same for a caller whose key has been accepted. */
    default Ledger actingAs(Caller caller) {
        return new Ledger() {
            @Override
            public <R> R call(Call<R> call) {
                return dispatch(caller, call).reply();
            }
        };
    }

    private Ledger as(String secret, @Nullable Correlation ids) {
        return new Ledger() {
            @Override
            public <R> R call(Call<R> call) {
                return dispatch(authenticate(secret).with(ids), call).reply();
            }

            @Override
            public Ledger withCorrelation(Correlation correlation) {
                return as(secret, correlation);
            }
        };
    }
}
