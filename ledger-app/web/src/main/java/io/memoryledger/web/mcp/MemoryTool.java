package io.memoryledger.web.mcp;

import io.memoryledger.api.Call;
import io.memoryledger.api.Json;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.Permission;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.WireName;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.RetractMemory;
import io.memoryledger.api.command.WriteMemory;
import io.memoryledger.api.model.Write;
import io.memoryledger.api.query.GetCaller;
import io.memoryledger.web.request.Problem;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** The three tools. {@code tools.json} describes them to clients. */
enum MemoryTool implements WireName {
    REMEMBER(Permission.CAPTURE),
    RECALL(Permission.RECALL),
    FORGET(Permission.CAPTURE);

    private final Permission permission;

    MemoryTool(Permission permission) {
        this.permission = permission;
    }

    static MemoryTool named(String name) {
        return valueOf(name.toUpperCase(Locale.ROOT));
    }

    /** Whether any tool could run under the key, so that it needs a session. */
    static boolean anyRunsUnder(GetCaller.Identity key) {
        return key.subject() != null && Arrays.stream(values()).anyMatch(tool -> tool.permits(key));
    }

    boolean permits(GetCaller.Identity key) {
        return key.permissions().contains(permission);
    }

    /** A refusal is a result too, so that the model can pass it on to its user. */
    CallToolResult call(Connection connection, JsonNode arguments) {
        try {
            if (!permits(connection.key())) {
                throw RefusalCode.FORBIDDEN.because("the key lacks the permission " + permission.wire());
            }
            if (connection.key().subject() == null) {
                throw RefusalCode.FORBIDDEN.because(Connection.NOT_PINNED);
            }
            return result(send(connection, connection.session().get(), arguments));
        } catch (RuntimeException e) {
            Problem problem = Problem.of(e);
            return CallToolResult.builder()
                    .isError(true)
                    .addTextContent(problem.code().wire() + ": " + problem.detail())
                    .build();
        }
    }

    private Object send(Connection connection, String session, JsonNode arguments) {
        try {
            return connection.ledger().call(command(session, arguments));
        } catch (LedgerException refusal) {
            String cause =
                    switch (refusal.code()) {
                        case SESSION_COMPROMISED ->
                            "this conversation was given a memory that an incident now withholds";
                        case SESSION_CLOSED -> "this conversation's session was closed";
                        default -> throw refusal;
                    };
            throw refusal.code()
                    .because(cause + ", so it cannot use memory any more. Tell the user: to get a clean"
                            + " session, start a new conversation, and "
                            + connection.startAgain().apply(session) + ".");
        }
    }

    /** The SDK has already held the arguments to the tool's schema. */
    private Call<?> command(String session, JsonNode arguments) {
        return switch (this) {
            case REMEMBER ->
                new WriteMemory(
                        session,
                        Write.note(arguments.path("text").asString())
                                .claiming(arguments.path("origin").stringValue(null), null));
            case RECALL -> {
                Recall recall = Recall.of(session, arguments.path("query").asString());
                JsonNode limit = arguments.path("limit");
                // The cast stops at the largest int, which the ledger refuses as too large.
                yield limit.isNumber() ? recall.atMost((int) limit.doubleValue()) : recall;
            }
            case FORGET -> new RetractMemory(session, arguments.path("id").asString());
        };
    }

    private static CallToolResult result(Object reply) {
        return CallToolResult.builder()
                .isError(false)
                .addTextContent(
                        reply instanceof Recall.Recalled recalled
                                ? recalled.context()
                                : Json.STRICT.writeValueAsString(reply))
                .structuredContent(Json.STRICT.convertValue(reply, Map.class))
                .build();
    }
}
