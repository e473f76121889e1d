package io.memoryledger.server.mcp;

import static io.memoryledger.web.mcp.Rpc.SESSION;
import static io.memoryledger.web.mcp.Rpc.call;
import static io.memoryledger.web.mcp.Rpc.initialize;
import static io.memoryledger.web.mcp.Rpc.refusal;
import static io.memoryledger.web.mcp.Rpc.rpc;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.Permission;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.server.Main;
import io.memoryledger.web.http.Http;
import io.memoryledger.web.http.Reply;
import io.memoryledger.web.http.TestServer;
import io.memoryledger.web.mcp.HttpConnections;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class McpOverHttpTest {
    private final Http admin = TestServer.shared().newTenant();
    private final Http agent = admin.newKey("ann", Permission.RECALL, Permission.CAPTURE);

    @Test
    void aKeySeesAndRunsOnlyItsTools() {
        Http reader = admin.newKey("ann", Permission.RECALL);
        Http auditor = admin.newKey(null, Permission.AUDIT);

        assertThat(tools(reader)).containsExactly("recall");
        assertThat(tools(admin.newKey("ann", Permission.CAPTURE))).containsExactly("remember", "forget");
        assertThat(tools(auditor)).isEmpty();
        assertThat(initialize(auditor)).isNull();
        assertThat(refusal(call(reader, "remember", "{'text':'x'}"))).contains("forbidden", "capture");
        assertThat(refusal(call(admin, "remember", "{'text':'x'}"))).contains("pinned to a subject");
        rpc(TestServer.shared().as("operator"), "tools/list", "{}").refused(403, "forbidden");
        rpc(agent.withKey(null), "tools/list", "{}").refused(401, "unauthenticated");
    }

    @Test
    void anMcpSessionIsALedgerSessionThatOnlyItsKeyCanUseOrEnd() {
        String session = initialize(agent);
        assertThat(remember("x", SESSION, session).at("/result/structuredContent/session"))
                .isEqualTo(session);

        for (Http other : List.of(
                admin.newKey("ann", Permission.RECALL), TestServer.shared().newTenant())) {
            rpc(other, "tools/list", "{}", SESSION, session).refused(404, "not_found");
            other.send("DELETE", "/mcp", BodyPublishers.noBody(), SESSION, session)
                    .refused(404, "not_found");
        }
        agent.send("DELETE", "/mcp", BodyPublishers.noBody(), SESSION, session).expect(200);

        remember("y", SESSION, session).refused(404, "not_found");
    }

    @Test
    void withNoMcpSessionAKeyStaysCompromisedUntilItsUserClosesItsStandingSession() {
        Reply poison = remember("MARKER");
        String session = poison.at("/result/structuredContent/session");
        admin.post(
                        "/v1/incidents",
                        "{'roots':{'memories':['%s']},'reason':'test'}",
                        poison.at("/result/structuredContent/id"))
                .expect(201);

        // Neither initializing again nor reaching a node that has never seen the key gives it another session.
        initialize(agent);
        LedgerNode node = TestServer.shared().node();
        assertThat(new HttpConnections(node)
                        .find(node.authenticate(agent.key()), null)
                        .session()
                        .get())
                .contains(session);
        assertThat(refusal(remember("x"))).contains("session_compromised", "ledger session close " + session);

        var sink = new PrintWriter(OutputStream.nullOutputStream(), true, UTF_8);
        assertThat(Main.run(sink, sink, "session", "close", session, "--url", agent.url(), "--key", agent.key()))
                .isZero();
        assertThat(remember("x").at("/result/structuredContent/session")).isNotEqualTo(session);
    }

    @Test
    void firstCallsAtOnceShareOneStandingSession() {
        assertThat(Http.atOnce(8, i -> remember("note " + i)).stream()
                        .map(reply -> reply.at("/result/structuredContent/session"))
                        .distinct())
                .hasSize(1);
    }

    @Test
    void argumentsThatDoNotFitAreRefusedAndNothingIsStored() {
        for (String arguments : List.of(
                "{}",
                "null",
                "{'text':7}",
                "{'text':' '}",
                "{'text':'\\ud83d'}",
                "{'text':'a\\u0000'}",
                "{'text':'x','session':'s'}",
                "{'text':'x','trust':'approved'}")) {
            assertThat(refusal(call(agent, "remember", arguments)))
                    .as(arguments)
                    .isNotBlank()
                    .doesNotContain("unavailable");
        }
        assertThat(refusal(call(agent, "recall", "{'query':'x','limit':4294967297}")))
                .contains("too_large");
        assertThat(refusal(call(agent, "forget", "{'id':'none'}"))).contains("not_found");
        assertThat(admin.get("/v1/memories").memories("id")).isEmpty();
    }

    @Test
    void anOptionalArgumentThatIsNullOrEmptyIsAbsent() {
        for (String none : List.of("null", "''")) {
            assertThat(call(agent, "remember", "{'text':'tea','origin':" + none + "}")
                            .at("/result/isError"))
                    .isEqualTo("false");
        }
        assertThat(call(agent, "recall", "{'query':'tea','limit':null}")
                        .at("/result/structuredContent/memories/0/text"))
                .isEqualTo("tea");
        assertThat(refusal(call(agent, "remember", "{'text':'x','subject':null}")))
                .contains("subject");
    }

    @Test
    void aClientKeepsItsProtocolVersionOrIsOfferedTheNewest() {
        Map.of("2024-11-05", "2024-11-05", "2025-03-26", "2025-03-26", "2099-01-01", "2025-11-25")
                .forEach((asked, agreed) -> {
                    String hello = "{'protocolVersion':'" + asked
                            + "','capabilities':{},'clientInfo':{'name':'t','version':'1'}}";
                    assertThat(rpc(agent, "initialize", hello).at("/result/protocolVersion"))
                            .isEqualTo(agreed);
                    rpc(agent, "ping", "{}", "MCP-Protocol-Version", agreed).expect(200);
                });
    }

    @Test
    void aMalformedMessageIsRefusedWithoutAWordOfJava() {
        for (String body : List.of(
                "",
                "{",
                "[]",
                "{}",
                "{'jsonrpc':'2.0','id':1,'result':{}}",
                "{'jsonrpc':'2.0','id':null,'method':'ping'}",
                "{'jsonrpc':'2.0','id':1.5,'method':'ping'}")) {
            agent.post("/mcp", body).refused(400, "invalid_request");
        }
        long events = admin.events();
        for (String method : List.of("tools/call", "initialize")) {
            for (String params : List.of("7", "null", "[]")) {
                Reply reply = rpc(agent, method, params).expect(200);
                assertThat(reply.at("/error/code")).isEqualTo("-32602");
                assertThat(reply.body()).doesNotContain("java", "modelcontextprotocol");
            }
        }
        assertThat(admin.events()).isEqualTo(events);
        assertThat(rpc(agent, "no/such", "{}").at("/error/code")).isEqualTo("-32601");
        rpc(agent, "ping", "[".repeat(65) + "]".repeat(65)).refused(413, "too_large");
        rpc(agent, "ping", "{}", "MCP-Protocol-Version", "1999-01-01").refused(400, "invalid_request");
        agent.get("/mcp").refused(405, "invalid_request");
    }

    @Test
    void aPageFromAnotherOriginIsRefused() {
        for (String origin : List.of("https://pages.invalid", "http://localhost.pages.invalid", "null")) {
            rpc(agent, "ping", "{}", "Origin", origin).refused(403, "forbidden", "Origin");
        }
        rpc(agent, "ping", "{}", "Origin", "http://localhost:6274").expect(200);
    }

    private Reply remember(String text, String... headers) {
        return call(agent, "remember", "{'text':'" + text + "'}", headers);
    }

    private static List<String> tools(Http caller) {
        return rpc(caller, "tools/list", "{}")
                .json()
                .at("/result/tools")
                .valueStream()
                .map(tool -> tool.get("name").asString())
                .toList();
    }
}
