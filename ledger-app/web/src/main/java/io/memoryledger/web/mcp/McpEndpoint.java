package io.memoryledger.web.mcp;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.Json;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.query.GetCaller;
import io.memoryledger.engine.node.Caller;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.web.request.KeyAuthentication;
import io.memoryledger.web.request.Problem;
import io.memoryledger.web.request.RequestBodies;
import io.modelcontextprotocol.spec.McpSchema;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.mcp.server.webmvc.transport.WebMvcStatelessServerTransport;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.MediaType;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;
import org.springframework.web.servlet.function.EntityResponse;
import org.springframework.web.servlet.function.ServerRequest;
import org.springframework.web.servlet.function.ServerResponse;
import tools.jackson.databind.JsonNode;

/** Checks a request to {@code /mcp} and binds it to its session, then hands it to Spring AI's transport. */
final class McpEndpoint {
    static final String PATH = "/mcp";
    private static final String SESSION = "Mcp-Session-Id";
    private static final String VERSION = StatelessRevision.VERSION_HEADER;
    private static final String CONNECTION = Connection.class.getName();
    private static final Pattern LOCAL_ORIGIN = Pattern.compile("https?://(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?");

    private final LedgerNode node;
    private final HttpConnections connections;
    private final RequestBodies bodies;
    private final ToolServer server = new ToolServer();
    private final WebMvcStatelessServerTransport transport = WebMvcStatelessServerTransport.builder()
            .messageEndpoint(PATH)
            .contextExtractor(
                    request -> ((Connection) request.attribute(CONNECTION).orElseThrow()).asContext())
            .build();

    McpEndpoint(LedgerNode node, RequestBodies bodies) {
        this.node = node;
        this.connections = new HttpConnections(node);
        this.bodies = bodies;
        transport.setMcpHandler(server);
    }

    ServerResponse handle(ServerRequest request) {
        try {
            Caller caller = KeyAuthentication.caller();
            node.authorize(caller, GetCaller.class);
            String origin = request.headers().firstHeader(HttpHeaders.ORIGIN);
            if (origin != null && !LOCAL_ORIGIN.matcher(origin).matches()) {
                throw RefusalCode.FORBIDDEN.because("Origin: only pages on the client's own machine may use MCP");
            }
            if (request.method().equals(HttpMethod.POST)) {
                return bodies.read(request.servletRequest(), json -> post(caller, request, json));
            }
            return request.method().equals(HttpMethod.DELETE)
                    ? delete(caller, request.headers().firstHeader(SESSION))
                    : ServerResponse.status(405)
                            .allow(HttpMethod.POST, HttpMethod.DELETE)
                            .build((in, out) -> {
                                out.sendError(405);
                                return null;
                            });
        } catch (RuntimeException e) {
            return ServerResponse.ok().build((in, out) -> {
                Problem.of(e).send(out);
                return null;
            });
        }
    }

    private ServerResponse delete(Caller caller, @Nullable String session) {
        if (session == null) {
            throw RefusalCode.INVALID_REQUEST.because(SESSION + " is required");
        }
        connections.close(caller, session);
        return ServerResponse.ok().build();
    }

    private ServerResponse post(Caller caller, ServerRequest request, JsonNode json) {
        McpSchema.JSONRPCMessage message = ToolServer.messageOf(json);
        String version = request.headers().firstHeader(VERSION);
        StatelessRevision stateless = new StatelessRevision(server, json);
        boolean initializes = message instanceof McpSchema.JSONRPCRequest call
                && call.method().equals(McpSchema.METHOD_INITIALIZE);
        if (stateless.applies() || (StatelessRevision.VERSION.equals(version) && !initializes)) {
            if (message instanceof McpSchema.JSONRPCNotification) {
                return ServerResponse.accepted().build();
            }
            StatelessRevision.Response response = stateless
                    .checkHeaders(request.headers()::firstHeader)
                    .orElseGet(() -> stateless.answer(connections.find(caller, null)));
            return ServerResponse.status(response.status())
                    .contentType(MediaType.APPLICATION_JSON)
                    .body(Json.STRICT.writeValueAsBytes(response.body()));
        }
        if (initializes) {
            ServerResponse reply = forward(request, json, connections.find(caller, null));
            if (reply instanceof EntityResponse<?> sent
                    && Json.STRICT.readTree((String) sent.entity()).has("result")) {
                connections.open(caller).ifPresent(session -> response().setHeader(SESSION, session));
            }
            return reply;
        }
        if (version != null && !ToolServer.VERSIONS.contains(version)) {
            throw RefusalCode.INVALID_REQUEST.because(
                    VERSION + " must be " + StatelessRevision.VERSION + " or one of " + ToolServer.VERSIONS);
        }
        return forward(request, json, connections.find(caller, request.headers().firstHeader(SESSION)));
    }

    /** The transport's reply has fixed headers. */
    private static HttpServletResponse response() {
        return requireNonNull(
                ((ServletRequestAttributes) RequestContextHolder.currentRequestAttributes()).getResponse());
    }

    private ServerResponse forward(ServerRequest request, JsonNode json, Connection connection) {
        ServerRequest checked = ServerRequest.from(request)
                .attribute(CONNECTION, connection)
                .headers(headers -> {
                    headers.setContentType(MediaType.APPLICATION_JSON);
                    // Every reply is JSON, so a client need not say that it takes event streams.
                    headers.setAccept(List.of(MediaType.APPLICATION_JSON, MediaType.TEXT_EVENT_STREAM));
                })
                .body(Json.STRICT.writeValueAsBytes(json))
                .build();
        try {
            return transport.getRouterFunction().route(checked).orElseThrow().handle(checked);
        } catch (Exception e) {
            throw new IllegalStateException("the MCP transport failed", e);
        }
    }
}
