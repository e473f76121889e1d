package io.memoryledger.web.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.api.Json;
import io.memoryledger.api.Permission;
import io.memoryledger.api.command.CreateTenant;
import io.memoryledger.engine.model.ModelEndpoint;
import io.memoryledger.engine.node.Caller;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.web.http.Http;
import io.memoryledger.web.http.HttpOptions;
import io.memoryledger.web.http.LedgerServer;
import io.memoryledger.web.http.Reply;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One server with a model behind it, and a tenant for each test. */
abstract class GatewayCase {
    static final String CHAT = "/openai/v1/chat/completions";
    static final String MODEL_KEY = "sk-operators-own-secret";

    static FakeModel model;
    static LedgerNode node;
    private static LedgerServer server;

    Http admin;
    Http app;

    @BeforeAll
    static void start() throws IOException {
        if (server != null) {
            return;
        }
        Path data = Files.createTempDirectory("ledger-test");
        model = new FakeModel();
        node = LedgerNode.open(NodeSettings.in(data).withModel(new ModelEndpoint(model.url(), MODEL_KEY)));
        server = LedgerServer.start(node, HttpOptions.ANY_PORT);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            model.close();
            server.close();
            node.close();
            FileSystemUtils.deleteRecursively(data.toFile());
        }));
    }

    @BeforeEach
    void newTenant() {
        admin = new Http(
                server.url(),
                node.dispatch(
                                Caller.OPERATOR,
                                new CreateTenant(UUID.randomUUID().toString()))
                        .reply()
                        .key());
        app = admin.newKey("ana", Permission.INGEST, Permission.CAPTURE, Permission.RECALL, Permission.ACT);
        policy("");
    }

    void policy(String more) {
        admin.put("/v1/policy", "{" + more + """
                'trustedChannels': ['user', 'system', 'assistant'],
                'actions': {'fetch': {'approval': 'never'}, 'send': {'approval': 'if_unverified'}, 'pay': {'approval': 'always'}}}""").expect(200);
    }

    static String user(String text) {
        return Http.json("{'role':'user','content':%s}", Json.STRICT.writeValueAsString(text));
    }

    static String result(JsonNode calling, String text) {
        return Http.json(
                "{'role':'tool','tool_call_id':%s,'content':%s}",
                calling.at("/tool_calls/0/id"), Json.STRICT.writeValueAsString(text));
    }

    static String body(String fields, Object... messages) {
        return Http.json(
                "{'model':'m'," + fields + "'messages':[%s]}",
                Arrays.stream(messages).map(String::valueOf).collect(Collectors.joining(",")));
    }

    Reply post(String fields, Object... messages) {
        return app.send("POST", CHAT, BodyPublishers.ofString(body(fields, messages)));
    }

    /** The completion, which for a stream is put together as simply as a client would. */
    JsonNode complete(boolean stream, String fields, Object... messages) {
        Reply reply = post("'stream':" + stream + "," + fields, messages).expect(200);
        if (!stream) {
            return reply.json();
        }
        assertThat(reply.body()).endsWith("data: [DONE]\n\n");
        assertThat(events(reply).stream().map(chunk -> chunk.get("id")).distinct())
                .hasSize(1);
        ObjectNode whole = Json.STRICT.createObjectNode();
        for (JsonNode chunk : events(reply)) {
            whole.setAll(((ObjectNode) chunk).deepCopy().without("choices"));
            for (JsonNode piece : chunk.get("choices")) {
                ObjectNode choice =
                        whole.withObject("/choices/" + piece.get("index").intValue());
                assertThat(choice.hasNonNull("finish_reason"))
                        .as("a piece after the end")
                        .isFalse();
                choice.set("finish_reason", piece.get("finish_reason"));
                ObjectNode message = choice.withObjectProperty("message");
                piece.get("delta").properties().forEach(field -> {
                    if (field.getValue().isString()) {
                        message.put(
                                field.getKey(),
                                message.path(field.getKey()).asString("")
                                        + field.getValue().stringValue());
                    } else if (!field.getValue().isNull()) {
                        message.set(field.getKey(), field.getValue());
                    }
                });
            }
        }
        return whole;
    }

    static List<JsonNode> events(Reply reply) {
        return reply.body()
                .lines()
                .filter(line -> line.startsWith("data: {"))
                .map(line -> Json.STRICT.readTree(line.substring(6)))
                .toList();
    }

    static JsonNode message(JsonNode completion) {
        return completion.at("/choices/0/message");
    }

    static List<String> tools(JsonNode message) {
        return message.path("tool_calls")
                .valueStream()
                .map(call -> call.at("/function/name").stringValue())
                .toList();
    }

    static List<String> decisions(JsonNode completion) {
        return completion
                .at("/ledger/decisions")
                .valueStream()
                .map(each -> each.get("name").stringValue() + " "
                        + each.path(each.has("reason") ? "reason" : "decision").stringValue())
                .toList();
    }

    static void assertError(Reply reply, int status, String words) {
        reply.expect(status);
        assertThat(reply.header("Content-Type")).startsWith("application/json");
        assertThat(reply.json().get("error").propertyNames()).contains("message", "type", "param", "code");
        assertThat(reply.at("/error/message")).contains(words);
    }
}
