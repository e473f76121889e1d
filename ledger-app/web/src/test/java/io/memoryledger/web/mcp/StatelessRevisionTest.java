package io.memoryledger.web.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.Permission;
import io.memoryledger.web.http.Http;
import io.memoryledger.web.http.Reply;
import io.memoryledger.web.http.TestServer;
import java.util.List;
import org.junit.jupiter.api.Test;

class StatelessRevisionTest {
    private final Http admin = TestServer.shared().newTenant();
    private final Http agent = admin.newKey("ann", Permission.RECALL, Permission.CAPTURE);

    @Test
    void discoveryAndTheListOfToolsOpenNothingAndAreCachedForOneKeyAlone() {
        long events = admin.events();
        Reply discovered = Rpc.stateless(agent, "server/discover", "").expect(200);
        Reply tools = Rpc.stateless(agent, "tools/list", "").expect(200);

        assertThat(discovered.at("/result/supportedVersions/0")).isEqualTo("2026-07-28");
        assertThat(tools.at("/result/tools/0/name")).isEqualTo("remember");
        for (Reply reply : List.of(discovered, tools)) {
            assertThat(List.of(reply.at("/result/resultType"), reply.at("/result/cacheScope")))
                    .containsExactly("complete", "private");
            assertThat(reply.header(Rpc.SESSION)).isNull();
        }
        assertThat(admin.events()).isEqualTo(events);
    }

    @Test
    void theStandingConversationOutlastsKeysAndStartsAfreshWhenItsIncidentEnds() {
        String poison = admin.note(admin.session("ann"), "MARKER");
        Rpc.statelessCall(agent, "recall", "{}");
        String incident = admin.post("/v1/incidents", "{'roots':{'memories':['%s']},'reason':'test'}", poison)
                .id();
        Http rotated = admin.newKey("ann", Permission.RECALL, Permission.CAPTURE);

        assertThat(Rpc.refusal(Rpc.statelessCall(rotated, "remember", "{'text':'x'}")))
                .contains("once the incident is closed");
        assertThat(Rpc.statelessCall(rotated, "recall", "{}").at("/result/structuredContent/notice"))
                .contains("withholds 1");

        admin.post("/v1/incidents/" + incident + "/retests", "{'marker':'MARKER'}")
                .expect(200);
        admin.post("/v1/incidents/" + incident + "/closure", "").expect(200);
        assertThat(Rpc.statelessCall(rotated, "remember", "{'text':'x'}").at("/result/isError"))
                .isEqualTo("false");
    }

    @Test
    void eachFaultHasTheRevisionsOwnCodeAndStatus() {
        String recall = "'name':'recall',";
        String header = "MCP-Protocol-Version";
        assertError(Rpc.stateless(agent, "tools/call", recall), 400, -32020);
        assertError(Rpc.stateless(agent, "tools/call", recall, "Mcp-Name", "forget"), 400, -32020);
        assertError(Rpc.stateless(agent, "tools/list", "", "Mcp-Method", "ping"), 400, -32020);
        assertError(Rpc.stateless(agent, "tools/list", "", header, "2025-11-25"), 400, -32020);
        assertError(Rpc.stateless(agent, "ping", ""), 404, -32601);
        assertError(Rpc.rpc(agent, "tools/list", "{}", header, "2026-07-28", "Mcp-Method", "tools/list"), 400, -32602);
        Reply later = Rpc.rpc(
                agent,
                "tools/list",
                "{" + Rpc.META.replace("2026", "2099") + "}",
                header,
                "2099-07-28",
                "Mcp-Method",
                "tools/list");
        assertError(later, 400, -32022);
        assertThat(later.at("/error/data/supported/0")).isEqualTo("2026-07-28");
        assertThat(Rpc.stateless(agent, "tools/call", recall, "Mcp-Name", "=?base64?cmVjYWxs?=")
                        .at("/result/isError"))
                .isEqualTo("false");
    }

    private static void assertError(Reply reply, int status, int code) {
        assertThat(reply.expect(status).at("/error/code")).isEqualTo(String.valueOf(code));
    }
}
