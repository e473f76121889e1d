package io.memoryledger.web.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.Permission;
import io.memoryledger.web.http.Http;
import io.memoryledger.web.http.Reply;
import io.memoryledger.web.http.TestServer;
import java.util.List;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Runs each test in an MCP session, and in the revision that has none. */
@ParameterizedClass(name = "in a session: {0}")
@ValueSource(booleans = {true, false})
abstract class McpCase {
    final Http admin = TestServer.shared().newTenant();
    final Http agent = admin.newKey("ann", Permission.RECALL, Permission.CAPTURE);

    @Parameter
    boolean inSession;

    private String session;

    Reply call(String tool, String arguments) {
        if (!inSession) {
            return Rpc.statelessCall(agent, tool, arguments);
        }
        session = session == null ? Rpc.initialize(agent) : session;
        return Rpc.call(agent, tool, arguments, Rpc.SESSION, session);
    }

    /** The structured content of a call that succeeds. */
    JsonNode result(String tool, String arguments) {
        Reply reply = call(tool, arguments).expect(200);
        assertThat(reply.at("/result/isError")).as(reply.body()).isEqualTo("false");
        return reply.json().at("/result/structuredContent");
    }

    String remember(String arguments) {
        return result("remember", arguments).get("id").asString();
    }

    List<String> recalled(String arguments) {
        return result("recall", arguments).findValuesAsString("text");
    }

    String stored(String memory, String field) {
        return admin.get("/v1/memories/" + memory).json().path(field).asString("");
    }
}
