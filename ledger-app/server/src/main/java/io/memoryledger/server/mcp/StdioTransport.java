package io.memoryledger.server.mcp;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.Json;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.Limit;
import io.memoryledger.core.input.Limits;
import io.memoryledger.web.mcp.Connection;
import io.memoryledger.web.mcp.StatelessRevision;
import io.memoryledger.web.mcp.ToolServer;
import io.memoryledger.web.request.JsonReader;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCNotification;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A message a line, each answered before the next is read. The SDK's own transport ends at the first malformed line,
 * queues without a bound, and drops the replies that are still due when its input ends.
 */
final class StdioTransport {
    private final ToolServer server = new ToolServer();
    private final Limits limits = Limits.DEFAULT;
    private final JsonReader json = new JsonReader(limits);
    private final Connection connection;
    private final PrintWriter out;

    StdioTransport(Connection connection, PrintWriter out) {
        this.connection = connection;
        this.out = out;
    }

    /** Returns at the end of the input. */
    void serve(InputStream input) throws IOException {
        var buffered = new BufferedInputStream(input);
        int next = 0;
        while (next >= 0) {
            var line = new ByteArrayOutputStream();
            long length = 0;
            while ((next = buffered.read()) >= 0 && next != '\n') {
                if (++length <= limits.of(Limit.REQUEST_BYTES)) {
                    line.write(next);
                }
            }
            answer(line.toByteArray(), length);
        }
    }

    private void answer(byte[] line, long length) throws IOException {
        int errorCode = ErrorCodes.PARSE_ERROR;
        try {
            limits.check(Limit.REQUEST_BYTES, length, "the message");
            JsonNode tree = json.read(line);
            if (!tree.isMissingNode()) {
                errorCode = ErrorCodes.INVALID_REQUEST;
                answer(tree);
            }
        } catch (LedgerException refusal) {
            ObjectNode reply =
                    Json.STRICT.createObjectNode().put("jsonrpc", "2.0").putNull("id");
            reply.putObject("error").put("code", errorCode).put("message", refusal.detail());
            send(reply);
        }
    }

    private void answer(JsonNode tree) throws IOException {
        JSONRPCMessage message = ToolServer.messageOf(tree);
        StatelessRevision stateless = new StatelessRevision(server, tree);
        if (message instanceof JSONRPCRequest && stateless.applies()) {
            send(stateless.answer(connection).body());
        } else if (message instanceof JSONRPCRequest request) {
            send(requireNonNull(
                    server.handleRequest(connection.asContext(), request).block()));
        } else {
            server.handleNotification(connection.asContext(), (JSONRPCNotification) message)
                    .block();
        }
    }

    private void send(Object reply) throws IOException {
        out.print(McpJsonDefaults.getMapper().writeValueAsString(reply) + "\n");
        out.flush();
    }
}
