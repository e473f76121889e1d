package io.memoryledger.web.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.Json;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import java.time.Duration;
import java.util.Base64;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Revision 2026-07-28, which the SDK lacks. It has no {@code initialize} and no session: each request names its revision.
 * Its tools are the same, so the SDK still lists and calls them.
 */
public final class StatelessRevision {
    static final String VERSION = "2026-07-28";
    static final String VERSION_HEADER = "MCP-Protocol-Version";

    private static final String META = "io.modelcontextprotocol/";
    private static final String DISCOVER = "server/discover";
    private static final int HEADER_MISMATCH = -32020;
    private static final int UNSUPPORTED_VERSION = -32022;
    private static final Pattern ENCODED = Pattern.compile("=\\?base64\\?(.*)\\?=");
    private static final List<String> SUPPORTED = Stream.concat(Stream.of(VERSION), ToolServer.VERSIONS.stream())
            .sorted(Comparator.reverseOrder())
            .toList();

    /** A key's permissions never change, so its tools do only with an upgrade. */
    private static final Duration CACHED_FOR = Duration.ofMinutes(5);

    /** A JSON-RPC response, and the status that it has over HTTP. */
    public record Response(int status, ObjectNode body) {}

    private final ToolServer server;
    private final JsonNode request;

    public StatelessRevision(ToolServer server, JsonNode request) {
        this.server = server;
        this.request = request;
    }

    /** Whether the request is in this revision or a later one. */
    public boolean applies() {
        JsonNode version = meta("protocolVersion");
        return method().equals(DISCOVER)
                || (!version.isMissingNode() && !ToolServer.VERSIONS.contains(version.stringValue("")));
    }

    /** The refusal of a request whose headers differ from its body, since a proxy may have gone by them. */
    Optional<Response> checkHeaders(Function<String, @Nullable String> headers) {
        Map<String, JsonNode> mirrored = new LinkedHashMap<>();
        mirrored.put(VERSION_HEADER, meta("protocolVersion"));
        mirrored.put("Mcp-Method", request.path("method"));
        if (method().equals(McpSchema.METHOD_TOOLS_CALL)) {
            mirrored.put("Mcp-Name", request.at("/params/name"));
        }
        return mirrored.entrySet().stream()
                .filter(header -> header.getValue().isString()
                        && !mirrors(
                                headers.apply(header.getKey()),
                                header.getValue().stringValue()))
                .findFirst()
                .map(header -> error(
                        400,
                        HEADER_MISMATCH,
                        "the header " + header.getKey() + " is missing, or differs from the body"));
    }

    public Response answer(Connection connection) {
        JsonNode version = meta("protocolVersion");
        if (version.isString() && !version.stringValue().equals(VERSION)) {
            Response refusal = error(400, UNSUPPORTED_VERSION, "Unsupported protocol version");
            refusal.body()
                    .withObject("/error/data")
                    .putPOJO("supported", SUPPORTED)
                    .set("requested", version);
            return refusal;
        }
        if (!version.isString() || !meta("clientCapabilities").isObject()) {
            return error(
                    400,
                    ErrorCodes.INVALID_PARAMS,
                    "params._meta must have " + META + "protocolVersion and " + META + "clientCapabilities");
        }
        return switch (method()) {
            case DISCOVER -> complete(discovery());
            case McpSchema.METHOD_TOOLS_LIST, McpSchema.METHOD_TOOLS_CALL -> complete(fromSdk(connection));
            default -> error(404, ErrorCodes.METHOD_NOT_FOUND, "Method not found");
        };
    }

    private ObjectNode discovery() {
        ObjectNode body = envelope();
        body.putObject("result")
                .putPOJO("supportedVersions", SUPPORTED)
                .put("instructions", ToolServer.INSTRUCTIONS)
                .withObject("/capabilities/tools");
        return body;
    }

    private ObjectNode fromSdk(Connection connection) {
        Object response = server.handleRequest(
                        connection.withoutSession().asContext(), (JSONRPCRequest) ToolServer.messageOf(request))
                .block();
        return Json.STRICT.valueToTree(response);
    }

    private Response complete(ObjectNode body) {
        if (body.get("result") instanceof ObjectNode result) {
            result.put("resultType", "complete").withObject("/_meta").putPOJO(META + "serverInfo", ToolServer.IDENTITY);
            if (!method().equals(McpSchema.METHOD_TOOLS_CALL)) {
                result.put("ttlMs", CACHED_FOR.toMillis()).put("cacheScope", "private");
            }
        }
        return new Response(200, body);
    }

    private Response error(int status, int code, String message) {
        ObjectNode body = envelope();
        body.putObject("error").put("code", code).put("message", message);
        return new Response(status, body);
    }

    private ObjectNode envelope() {
        return Json.STRICT
                .createObjectNode()
                .put("jsonrpc", McpSchema.JSONRPC_VERSION)
                .set("id", request.get("id"));
    }

    private String method() {
        return request.path("method").stringValue("");
    }

    private JsonNode meta(String name) {
        return request.at("/params/_meta").path(META + name);
    }

    private static boolean mirrors(@Nullable String header, String value) {
        Matcher encoded = ENCODED.matcher(requireNonNullElse(header, ""));
        return encoded.matches()
                ? encoded.group(1).equals(Base64.getEncoder().encodeToString(value.getBytes(UTF_8)))
                : value.equals(header);
    }
}
