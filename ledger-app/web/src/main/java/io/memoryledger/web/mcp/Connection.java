package io.memoryledger.web.mcp;

import io.memoryledger.api.Ledger;
import io.memoryledger.api.query.GetCaller;
import io.modelcontextprotocol.common.McpTransportContext;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * What a client's tool calls run as. The model names none of it.
 *
 * @param session finds or opens the ledger's session
 * @param startAgain tells the user how to get a clean session in place of a given one
 */
public record Connection(
        Ledger ledger, GetCaller.Identity key, Supplier<String> session, UnaryOperator<String> startAgain) {
    public static final String NOT_PINNED =
            "MCP takes a key that is pinned to a subject, such as agent.key; create one with `ledger key create`";

    private static final String NAME = Connection.class.getName();

    static Connection of(McpTransportContext context) {
        return (Connection) context.get(NAME);
    }

    public McpTransportContext asContext() {
        return McpTransportContext.create(Map.of(NAME, this));
    }
}
