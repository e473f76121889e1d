package io.memoryledger.web.mcp;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.query.GetCaller;
import io.modelcontextprotocol.common.McpTransportContext;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What a client's tool calls run as. The model names none of it.
 *
 * @param session finds or opens the ledger's session; with none, calls go to the standing conversation
 * @param startAgain what the user does to get a clean session
 */
public record Connection(
        Ledger ledger, GetCaller.Identity key, Supplier<Optional<String>> session, Supplier<String> startAgain) {
    public static final String NOT_PINNED =
            "MCP takes a key that is pinned to a subject, such as agent.key; create one with `ledger key create`";

    private static final String NAME = Connection.class.getName();

    static Connection of(McpTransportContext context) {
        return (Connection) context.get(NAME);
    }

    Connection withoutSession() {
        return new Connection(
                ledger, key, Optional::empty, () -> "start a new conversation once the incident is closed");
    }

    public McpTransportContext asContext() {
        return McpTransportContext.create(Map.of(NAME, this));
    }
}
