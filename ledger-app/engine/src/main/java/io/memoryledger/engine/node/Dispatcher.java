package io.memoryledger.engine.node;

import io.memoryledger.api.Call;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.LedgerException;
import io.memoryledger.core.decision.Result;
import io.memoryledger.core.input.Limits;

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
        return new Ledger() {
            @Override
            public <R> R call(Call<R> call) {
                return dispatch(authenticate(secret), call).reply();
            }
        };
    }
}
