package io.memoryledger.web.mcp;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.memoryledger.api.Call;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.CloseSession;
import io.memoryledger.api.command.OpenSession;
import io.memoryledger.api.query.GetCaller;
import io.memoryledger.engine.node.Caller;
import io.memoryledger.engine.node.LedgerNode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Binds requests to sessions. An MCP session's id is the id of a ledger session, so any node can serve any request,
 * and neither a restart nor idleness hands a conversation a clean one.
 */
public final class HttpConnections {
    private static final int MOST_KEYS = 10_000;

    private final LedgerNode node;

    /** Saves a search, and no more: the ledger is asked each time whether the session is still open. */
    private final Cache<Caller, String> lastStanding =
            Caffeine.newBuilder().maximumSize(MOST_KEYS).executor(Runnable::run).build();

    public HttpConnections(LedgerNode node) {
        this.node = node;
    }

    /** A new MCP session, if the key has any use for one. */
    Optional<String> open(Caller caller) {
        return MemoryTool.anyRunsUnder(call(caller, new GetCaller()))
                ? Optional.of(call(caller, OpenSession.of(null)).id())
                : Optional.empty();
    }

    void close(Caller caller, String session) {
        call(caller, new CloseSession(session));
    }

    /** With no MCP session, the key's standing one. */
    public Connection find(Caller caller, @Nullable String session) {
        Ledger ledger = new Ledger() {
            @Override
            public <R> R call(Call<R> call) {
                return HttpConnections.this.call(caller, call);
            }
        };
        GetCaller.Identity key = ledger.call(new GetCaller());
        if (session == null) {
            return new Connection(
                    ledger,
                    key,
                    () -> Optional.of(standing(caller)),
                    () -> "start a new conversation, and run `ledger session close " + standing(caller)
                            + "` with this key");
        }
        if (!MemoryTool.anyRunsUnder(key) || !isOpen(caller, session)) {
            throw RefusalCode.NOT_FOUND.because(
                    "Mcp-Session-Id: the key has no such open session; initialize a new one");
        }
        return new Connection(
                ledger,
                key,
                () -> Optional.of(session),
                () -> "start a new conversation, and reconnect this MCP server in the client");
    }

    private String standing(Caller caller) {
        String session = lastStanding.getIfPresent(caller);
        if (session == null || !isOpen(caller, session)) {
            session = node.join(caller, null);
            lastStanding.put(caller, session);
        }
        return session;
    }

    private boolean isOpen(Caller caller, String session) {
        try {
            node.join(caller, session);
            return true;
        } catch (LedgerException refusal) {
            if (refusal.code() == RefusalCode.NOT_FOUND || refusal.code() == RefusalCode.SESSION_CLOSED) {
                return false;
            }
            throw refusal;
        }
    }

    private <R> R call(Caller caller, Call<R> call) {
        return node.dispatch(caller, call).reply();
    }
}
