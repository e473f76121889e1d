package io.memoryledger.web.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.web.http.Http;
import io.memoryledger.web.http.Reply;
import java.net.http.HttpRequest.BodyPublishers;

/** MCP's messages, as raw HTTP. Headers are pairs of a name and a value. */
public final class Rpc {
    public static final String SESSION = "Mcp-Session-Id";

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

    public static Reply rpc(Http caller, String method, String params, String... headers) {
        String message = Http.json("{'jsonrpc':'2.0','id':1,'method':'" + method + "','params':" + params + "}");
        return caller.send("POST", "/mcp", BodyPublishers.ofString(message), headers);
    }
}
