package io.memoryledger.web.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.web.http.Http;
import io.memoryledger.web.http.Reply;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.stream.Stream;

/** MCP's messages, as raw HTTP. Headers are pairs of a name and a value. */
public final class Rpc {
    public static final String SESSION = "Mcp-Session-Id";

    public static final String META =
            "'_meta':{'io.modelcontextprotocol/protocolVersion':'2026-07-28','io.modelcontextprotocol/clientCapabilities':{}}";
    private static final String INITIALIZE =
            "{'protocolVersion':'2025-06-18','capabilities':{},'clientInfo':{'name':'t','version':'1'}}";

    private Rpc() {}

    /** Answers with the MCP session's id, or null if none was given. */
    public static String initialize(Http caller) {
        return rpc(caller, "initialize", INITIALIZE).expect(200).header(SESSION);
    }

    /** The text of a tool's result, which must be an error. */
    public static String refusal(Reply reply) {
        assertThat(reply.expect(200).at("/result/isError")).isEqualTo("true");
        return reply.at("/result/content/0/text");
    }

    public static Reply call(Http caller, String tool, String arguments, String... headers) {
        return rpc(caller, "tools/call", "{'name':'" + tool + "','arguments':" + arguments + "}", headers);
    }

    /** In revision 2026-07-28. {@code params} are the members beside {@code _meta}, each with a comma after it. */
    public static Reply stateless(Http caller, String method, String params, String... headers) {
        return rpc(
                caller,
                method,
                "{" + params + META + "}",
                Stream.concat(Stream.of("MCP-Protocol-Version", "2026-07-28", "Mcp-Method", method), Stream.of(headers))
                        .toArray(String[]::new));
    }

    public static Reply statelessCall(Http caller, String tool, String arguments) {
        return stateless(
                caller, "tools/call", "'name':'" + tool + "','arguments':" + arguments + ",", "Mcp-Name", tool);
    }

    public static Reply rpc(Http caller, String method, String params, String... headers) {
        String message = Http.json("{'jsonrpc':'2.0','id':1,'method':'" + method + "','params':" + params + "}");
        return caller.send("POST", "/mcp", BodyPublishers.ofString(message), headers);
    }
}
