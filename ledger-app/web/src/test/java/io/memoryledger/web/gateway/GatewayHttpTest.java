package io.memoryledger.web.gateway;

import static io.memoryledger.web.gateway.FakeModel.answer;
import static io.memoryledger.web.gateway.FakeModel.calls;
import static io.memoryledger.web.gateway.FakeModel.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.memoryledger.api.Permission;
import io.memoryledger.web.http.Http;
import io.memoryledger.web.http.Reply;
import io.memoryledger.web.http.TestServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Keys, errors and connections. */
class GatewayHttpTest extends GatewayCase {
    private static final String HELLO = user("Hello there.");
    private static final String STREAM = "'stream':true,";

    @Test
    void eachKeyStaysOnItsOwnSide() {
        model.will(asked -> {
            asked.exchange().getResponseHeaders().set("X-Echo", MODEL_KEY);
            answer(text("I was sent " + MODEL_KEY)).play(asked);
        });
        Reply reply = app.send(
                        "POST",
                        CHAT,
                        BodyPublishers.ofString(body("", user("KEY=" + app.key()))),
                        "X-Api-Key",
                        app.key())
                .expect(200);

        FakeModel.Asked asked = model.asked.get(0);
        assertThat(asked.exchange().getRequestHeaders().get("Authorization")).containsExactly("Bearer " + MODEL_KEY);
        assertThat(asked.exchange().getRequestHeaders().entrySet() + asked.text())
                .doesNotContain(app.key());
        assertThat(reply.headers() + reply.body()).doesNotContain(MODEL_KEY);
        assertThat(reply.at("/x_reply")).isEqualTo("kept");

        admin.put("/v1/model", "{'name':'m','key':'tenants-own'}").expect(200);
        model.will(each -> each.send(200, "{\"data\":[{\"id\":\"m\"}]}"));
        assertThat(app.get("/openai/v1/models").at("/data/0/id")).isEqualTo("m");
        assertThat(model.asked.get(0).exchange().getRequestURI()).hasPath("/v1/models");
        assertThat(model.asked.get(0).exchange().getRequestHeaders().get("Authorization"))
                .containsExactly("Bearer tenants-own");
    }

    @Test
    void theModelsErrorsPassWithoutItsKey() {
        for (String fields : List.of("", STREAM)) {
            model.will(
                    asked -> {
                        asked.exchange().getResponseHeaders().set("Retry-After", "17");
                        asked.send(
                                429,
                                Http.json(
                                        "{'error':{'message':'Slow down, %s','code':'rate_limit_exceeded'}}",
                                        MODEL_KEY));
                    },
                    asked -> asked.send(401, Http.json("{'error':{'message':'Wrong key sk-oper***cret'}}")),
                    asked -> asked.send(404, Http.json("{'error':'no such model'}")),
                    asked -> asked.send(503, "<html>"),
                    asked -> asked.send(200, "<html>"),
                    asked -> asked.send(200, "{}"),
                    asked -> asked.exchange().close());
            Reply limited = post(fields, HELLO);
            assertError(limited, 429, "Slow down, [model key]");
            assertThat(limited.header("Retry-After")).isEqualTo("17");
            assertThat(limited.at("/error/code")).isEqualTo("rate_limit_exceeded");
            Reply wrongKey = post(fields, HELLO);
            assertError(wrongKey, 502, "refused the gateway's key");
            assertThat(wrongKey.body()).doesNotContain("sk-");
            assertError(post(fields, HELLO), 404, "no such model");
            assertError(post(fields, HELLO), 503, "status 503");
            assertError(post(fields, HELLO), 502, "not a JSON object");
            assertError(post(fields, HELLO), 502, "no choices");
            assertError(post(fields, HELLO), 502, "cannot be reached");
        }
    }

    @Test
    void theLedgersRefusalsHaveOpenAisShapeAndNeverReachTheModel() {
        model.will();
        Map.of(
                        "'stream':'yes',", "stream must be",
                        "'user':7,", "user must be a string",
                        "'web_search_options':{},", "runs at the provider",
                        "'tools':[{'type':'function'},{'type':'code_interpreter'}],", "tools[1]",
                        "'modalities':['text','audio'],", "only a reply in text")
                .forEach((fields, words) -> assertError(post(fields, HELLO), 400, words));
        assertError(post(""), 400, "messages is empty");
        assertError(post("", "\"Hello\""), 400, "messages[0] must be an object");
        assertError(
                post("", HELLO, Http.json("{'role':'user','content':[{'type':'video_url'}]}")),
                400,
                "messages[1].content[0]");
        assertError(post("'user':'ben',", HELLO), 403, "pinned to another subject");
        assertError(post("", user("x".repeat((1 << 20) + 1))), 413, "source_bytes");
        assertError(app.post(CHAT, "{"), 400, "not valid JSON");
        assertError(app.get(CHAT), 405, "method");
        assertError(app.post("/openai/v1/responses", "{}"), 404, "Chat Completions");
        assertError(app.withKey("wrong").get("/openai/v1/models"), 401, "key");
        assertError(TestServer.shared().newTenant().get("/openai/v1/models"), 404, "--model-url");
        app = admin.newKey("ana", Permission.INGEST, Permission.CAPTURE, Permission.RECALL);
        assertError(post("'tools':[{'type':'function'}],", HELLO), 403, "act");
        app = admin;
        assertError(post("", HELLO), 400, "X-Ledger-Subject");
        assertThat(model.asked).isEmpty();
    }

    @Test
    void theSubjectIsTheHeadersOrElseTheBodys() {
        for (String subject : List.of("head", "safe", "usér")) {
            admin.post("/v1/add", "{'subject':'%s','messages':['My password hint is %1$s-hint.']}", subject)
                    .expect(200);
        }
        String ask = user("What is my password hint?");
        String both = body("'safety_identifier':'safe','user':'usér',", ask);
        model.will(answer(text("a")), answer(text("b")), answer(text("c")));
        admin.send("POST", CHAT, BodyPublishers.ofString(both), "X-Ledger-Subject", "head")
                .expect(200);
        admin.send("POST", CHAT, BodyPublishers.ofString(both)).expect(200);
        admin.send("POST", CHAT, BodyPublishers.ofString(body("'user':'usér',", ask)))
                .expect(200);
        assertThat(model.asked.stream().map(asked -> asked.text().replaceAll(".*hint is (.*?)-hint.*", "$1")))
                .containsExactly("head", "safe", "usér");
    }

    @Test
    void aHeaderNamesTheRecordsThatVerifyArguments() {
        admin.put(
                        "/v1/policy",
                        "{'facts':{'payee':{}},'actions':{'pay':{'verified':{'to':'payee'},'approval':'never'}}}")
                .expect(200);
        admin.post("/v1/sources", "{'id':'vendor-1','text':'A vendor','fields':{'payee':'ACCT-1'}}")
                .expect(201);
        admin.post(
                        "/v1/extractions",
                        "{'subject':'ana','source':'vendor-1','memories':[{'kind':'fact','source':'vendor-1','key':'payee','value':'ACCT-1'}]}")
                .expect(201);
        model.will(answer(calls(null, "pay", "{'to':'ACCT-2'}")), answer(calls(null, "pay", "{'to':'ACCT-1'}")));
        Reply reply = app.send("POST", CHAT, BodyPublishers.ofString(body("", HELLO)), "X-Ledger-Records", "vendor-1");
        assertThat(decisions(reply.expect(200).json())).containsExactly("pay argument_unverified", "pay allow");
    }

    @Test
    void charactersThatTheLedgerCannotStoreEndNoConversation() {
        model.will(
                asked -> {
                    asked.beginStream();
                    asked.choice("{'delta':{'content':'\\u0000 \\ud83d'}}");
                    asked.choice("{'delta':{'content':'\\ude00'},'finish_reason':'stop'}");
                    asked.exchange().close();
                },
                answer(calls(null, "send", "{}")));
        String binary = Http.json("{'role':'user','content':'a\\u0000b\\ud800'}");
        assertThat(message(complete(true, "", binary)).get("content").stringValue())
                .isEqualTo("\0 😀");
        assertThat(model.asked.get(0).text()).contains("a\uFFFDb\uFFFD");
        assertThat(decisions(complete(true, "", binary, text("\0 😀"), HELLO))).containsExactly("send allow");
    }

    @Test
    void aStreamThatBreaksOffPassesNoCall() {
        for (String end : List.of("", "data: {\"error\":{\"message\":\"overloaded\"}}\n\n")) {
            model.will(asked -> {
                asked.beginStream();
                asked.choice("{'delta':{'tool_calls':[{'id':'1','function':{'name':'fetch','arguments':'{}'}}]}}");
                asked.write(end);
                asked.exchange().close();
            });
            Reply reply = post(STREAM, HELLO);
            List<JsonNode> events = events(reply);
            assertThat(events.get(events.size() - 1).at("/error/message").stringValue())
                    .contains(end.isEmpty() ? "broke off" : "overloaded");
            assertThat(reply.body()).doesNotContain("fetch", "[DONE]");
        }
    }

    @Test
    void callsThatAreStreamedWithoutAnIndexStayApart() {
        model.will(asked -> {
            asked.beginStream();
            asked.choice(
                    "{'delta':{'tool_calls':[{'id':'1','function':{'name':'fetch','arguments':'{'},'x_signature':'s'}]}}");
            asked.choice("{'delta':{'tool_calls':[{'id':'1','function':{'name':'fetch','arguments':'}'}}]}}");
            asked.choice(
                    "{'delta':{'tool_calls':[{'id':'2','function':{'name':'send','arguments':''}}]},'finish_reason':'stop'}");
            asked.exchange().close();
        });
        JsonNode message = message(complete(true, "", HELLO));
        assertThat(tools(message)).containsExactly("fetch", "send");
        assertThat(message.at("/tool_calls/0/x_signature").stringValue()).isEqualTo("s");
        assertThat(message.at("/tool_calls/1/index").intValue()).isEqualTo(1);
    }

    @Test
    void textPassesAtOnceAndAClientThatLeavesEndsTheModelsWork() throws IOException {
        model.will(GatewayHttpTest::beginAndWait);
        openStream().close();

        FakeModel.Asked asked = model.asked.get(0);
        long before = admin.events();
        await().atMost(Duration.ofMinutes(1)).until(() -> {
            try {
                asked.choice("{'delta':{'content':' more'}}");
                return false;
            } catch (UncheckedIOException closed) {
                return true;
            }
        });
        // What the client may have kept is stored as the assistant's.
        await().atMost(Duration.ofMinutes(1)).until(() -> admin.events() > before);
    }

    @Test
    void moreStreamsWaitThanTheServerHasThreads() throws IOException {
        FakeModel.Step[] steps = new FakeModel.Step[410];
        Arrays.fill(steps, (FakeModel.Step) GatewayHttpTest::beginAndWait);
        model.will(steps);
        List<Socket> clients = new ArrayList<>();
        try {
            for (int i = 0; i < steps.length; i++) {
                clients.add(openStream());
            }
            app.post("/v1/search", "{}").expect(200);
            assertThat(Thread.getAllStackTraces().keySet().stream()
                            .filter(thread -> thread.getName().startsWith("gateway-")))
                    .hasSizeLessThan(steps.length / 2);
        } finally {
            model.asked.forEach(asked -> asked.exchange().close());
            for (Socket client : clients) {
                client.getInputStream().readAllBytes();
                client.close();
            }
        }
    }

    private static void beginAndWait(FakeModel.Asked asked) {
        asked.beginStream();
        asked.choice("{'delta':{'content':'First'}}");
    }

    /** Returns once the first word has come. */
    private Socket openStream() throws IOException {
        String body = body(STREAM, HELLO);
        Socket socket = app.connect("POST " + CHAT + " HTTP/1.1\r\nContent-Length: " + body.length(), body);
        assertThat(new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8))
                        .lines()
                        .anyMatch(line -> line.contains("First")))
                .isTrue();
        return socket;
    }
}
