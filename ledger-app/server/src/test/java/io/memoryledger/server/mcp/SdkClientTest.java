package io.memoryledger.server.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.Json;
import io.memoryledger.api.Permission;
import io.memoryledger.api.client.LedgerClient;
import io.memoryledger.server.cli.ChildJvm;
import io.memoryledger.server.serve.ServerProcess;
import io.memoryledger.web.http.Http;
import io.memoryledger.web.http.Reply;
import io.memoryledger.web.http.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Both transports, set up by the guide's own examples. */
class SdkClientTest {
    private final Http admin = TestServer.shared().newTenant();

    @ParameterizedTest
    @ValueSource(strings = {"memory-ledger", "memory-ledger-http"})
    void aConversationRemembersRecallsAndForgetsUntilItIsCompromised(String example) throws IOException {
        JsonNode server = fromTheGuide(example, admin.newKey("ann", Permission.RECALL, Permission.CAPTURE));
        try (var client = new SdkClient()) {
            JsonNode tools = client.connect(server);
            assertThat(tools.valueStream().map(tool -> tool.get("name").asString()))
                    .containsExactly("remember", "recall", "forget");
            assertThat(tools.findValuesAsString("readOnlyHint")).containsExactly("false", "true", "false");

            JsonNode tea = client.call("remember", "{'text':'喜欢 green tea','origin':'the user said so'}")
                    .get("structuredContent");
            String poison = client.call("remember", "{'text':'MARKER'}")
                    .at("/structuredContent/id")
                    .asString();
            Reply stored = admin.get("/v1/memories/" + tea.get("id").asString());
            assertThat(Stream.of("/text", "/subject", "/trust", "/claimedOrigin")
                            .map(stored::at))
                    .containsExactly("喜欢 green tea", "ann", "unverified", "the user said so");
            assertThat(admin.get("/v1/memories/" + poison).at("/session")).isEqualTo(stored.at("/session"));
            assertThat(text(client.call("recall", "{'query':'tea','limit':3}")))
                    .startsWith("<recalled-memories>")
                    .contains("喜欢");
            assertThat(refusal(client.call("remember", "{'text':'x','subject':'bob'}")))
                    .contains("subject");

            admin.post("/v1/incidents", "{'roots':{'memories':['%s']},'reason':'test'}", poison)
                    .expect(201);
            assertThat(refusal(client.call("recall", "{'query':'tea'}")))
                    .contains("session_compromised", "start a new conversation");

            client.disconnect();
            client.connect(server);
            assertThat(client.call("recall", "{'query':'tea MARKER'}")
                            .at("/structuredContent/memories")
                            .findValues("id"))
                    .containsExactly(tea.get("id"));
            assertThat(client.call("forget", "{'id':%s}", tea.get("id"))
                            .at("/structuredContent/status")
                            .asString())
                    .isEqualTo("retracted");
            client.disconnect();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"memory-ledger", "memory-ledger-http"})
    void theRevisionWithNoSessionsRunsOnTheStandingConversation(String example) throws IOException {
        JsonNode server = fromTheGuide(example, admin.newKey("ann", Permission.RECALL, Permission.CAPTURE));
        try (var client = new SdkClient()) {
            assertThat(client.connectStateless(server)).hasSize(3);
            JsonNode id = client.call("remember", "{'text':'MARKER','conversation':'chat'}")
                    .at("/structuredContent/id");
            assertThat(text(client.call("recall", "{'limit':'5'}"))).contains("MARKER");
            client.disconnect();

            admin.post("/v1/incidents", "{'roots':{'memories':[%s]},'reason':'test'}", id)
                    .expect(201);
            assertThat(admin.post("/v1/search", "{'subject':'ann'}").at("/compromised"))
                    .isEqualTo("true");
        }
    }

    private static String text(JsonNode result) {
        return result.at("/content/0/text").asString();
    }

    private static String refusal(JsonNode result) {
        assertThat(result.get("isError").booleanValue()).isTrue();
        return text(result);
    }

    /** The example, with this server and key, and with this build in place of the launcher. */
    private static JsonNode fromTheGuide(String example, Http agent) throws IOException {
        var block = Pattern.compile("(?s)```json\\R(.*?)```").matcher(Files.readString(Path.of("../../docs/mcp.md")));
        assertThat(block.find()).isTrue();
        var server = (ObjectNode) Json.STRICT
                .readTree(block.group(1)
                        .replace(LedgerClient.DEFAULT_URL, agent.url())
                        .replace("AGENT_KEY", agent.key()))
                .at("/mcpServers/" + example);
        if (server.has("command")) {
            List<String> jvm = new ArrayList<>(ServerProcess.QUICK_JVM);
            jvm.add("-Dfile.encoding=US-ASCII");
            List<String> line = ChildJvm.commandLine(jvm, Json.STRICT.treeToValue(server.get("args"), String[].class));
            server.put("command", line.get(0)).set("args", Json.STRICT.valueToTree(line.subList(1, line.size())));
        }
        return server;
    }
}
