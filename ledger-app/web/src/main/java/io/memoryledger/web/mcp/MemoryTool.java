package io.memoryledger.web.mcp;

import io.memoryledger.api.Permission;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.WireName;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.RetractMemory;
import io.memoryledger.api.command.Search;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.query.GetCaller;
import io.memoryledger.web.request.Problem;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.util.Arrays;
import java.util.Locale;
import tools.jackson.databind.JsonNode;

/** The three tools. {@code tools.json} describes them to clients. */
enum MemoryTool implements WireName {
    REMEMBER(Permission.CAPTURE),
    RECALL(Permission.RECALL),
    FORGET(Permission.CAPTURE);

    private static final String COMPROMISED = "this conversation has seen something that an incident now withholds";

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
            return run(connection, new ToolArguments(arguments));
        } catch (ToolCalls.CompromisedConversationException e) {
            return refusal(RefusalCode.SESSION_COMPROMISED, COMPROMISED, "start a new conversation");
        } catch (RuntimeException e) {
            Problem problem = Problem.of(e);
            return switch (problem.code()) {
                case SESSION_COMPROMISED ->
                    refusal(problem.code(), COMPROMISED, connection.startAgain().get());
                case SESSION_CLOSED ->
                    refusal(
                            problem.code(),
                            "this conversation's session was closed",
                            connection.startAgain().get());
                case NOT_SEEN ->
                    ToolResults.refusal(Problem.of(problem.code()
                            .because("replaces: recall that memory first, and give the id that comes with it")));
                default -> ToolResults.refusal(problem);
            };
        }
    }

    private CallToolResult run(Connection connection, ToolArguments arguments) {
        ToolCalls calls = new ToolCalls(connection, arguments.text("conversation"));
        return switch (this) {
            case REMEMBER -> {
                Memory memory = calls.remember(
                        arguments.required("text"),
                        arguments.text("origin"),
                        arguments.list("tags"),
                        arguments.text("replaces"));
                yield new ToolResults(arguments).remembered(memory);
            }
            case RECALL -> recall(calls, arguments);
            case FORGET -> {
                RetractMemory.Retracted retracted = calls.forget(arguments.required("id"));
                yield new ToolResults(arguments).forgotten(retracted);
            }
        };
    }

    private static CallToolResult recall(ToolCalls calls, ToolArguments arguments) {
        String query = arguments.text("query");
        int limit = arguments.number("limit", 1, Recall.DEFAULT_LIMIT);
        int offset = arguments.number("offset", 0, 0);
        int maxTokens = arguments.number("maxTokens", 1, Integer.MAX_VALUE);
        Search search = Search.of(null, null, query == null || query.isBlank() ? null : query)
                .atMost((int) Math.min(Integer.MAX_VALUE, (long) offset + limit))
                .tagged(arguments.list("tags").toArray(String[]::new))
                .written(arguments.time("writtenAfter"), arguments.time("writtenBefore"));
        Search.Found found = calls.recall(maxTokens == Integer.MAX_VALUE ? search : search.withinTokens(maxTokens));
        return new ToolResults(arguments).recalled(found, offset, limit);
    }

    private static CallToolResult refusal(RefusalCode code, String cause, String remedy) {
        return ToolResults.refusal(
                Problem.of(code.because(cause + ", so this call is refused. Tell the user to " + remedy + ".")));
    }
}
