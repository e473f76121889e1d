package io.memoryledger.web.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.memoryledger.api.Json;
import io.memoryledger.web.http.Http;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A chat endpoint on loopback that plays the steps it is given. JSON is written with {@code '} for {@code "}. */
final class FakeModel implements AutoCloseable {
    interface Step {
        void play(Asked asked);
    }

    /** A request, which a step may keep and answer later. */
    record Asked(HttpExchange exchange, JsonNode body) {
        String text() {
            return body.path("messages").toString();
        }

        void send(int status, String json) {
            begin(status, "application/json");
            write(json);
            exchange.close();
        }

        void begin(int status, String type) {
            try {
                exchange.getResponseHeaders().set("Content-Type", type);
                exchange.sendResponseHeaders(status, 0);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        void beginStream() {
            begin(200, "text/event-stream");
        }

        void choice(String template, Object... values) {
            write("data: {\"id\":\"c" + hashCode() + "\",\"created\":1,\"choices\":[" + Http.json(template, values)
                    + "]}\r\n\r\n");
        }

        void write(String text) {
            try {
                exchange.getResponseBody().write(text.getBytes(UTF_8));
                exchange.getResponseBody().flush();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private static final String USAGE = "{\"total_tokens\":7,\"prompt_tokens_details\":{\"cached_tokens\":2}}";

    final List<Asked> asked = new CopyOnWriteArrayList<>();
    private final Queue<Step> steps = new ConcurrentLinkedQueue<>();
    private final HttpServer server;

    FakeModel() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(Executors.newCachedThreadPool(work -> {
            Thread thread = new Thread(work);
            thread.setDaemon(true);
            return thread;
        }));
        server.createContext("/", exchange -> {
            Asked request = new Asked(
                    exchange, Json.STRICT.readTree(exchange.getRequestBody().readAllBytes()));
            asked.add(request);
            steps.remove().play(request);
        });
        server.start();
    }

    URI url() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/v1");
    }

    /** Forgets what was asked so far. */
    void will(Step... next) {
        asked.clear();
        steps.clear();
        steps.addAll(List.of(next));
    }

    static ObjectNode text(String content) {
        return Json.STRICT.createObjectNode().put("role", "assistant").put("content", content);
    }

    /** Pairs of a tool and its arguments. Ids start again in each reply, as some servers' do. */
    static ObjectNode calls(String content, String... toolsAndArguments) {
        ObjectNode message = text(content);
        for (int i = 0; i < toolsAndArguments.length; i += 2) {
            message.withArrayProperty("tool_calls")
                    .addObject()
                    .put("id", "call_" + i)
                    .put("type", "function")
                    .putObject("function")
                    .put("name", toolsAndArguments[i])
                    .put("arguments", Http.json(toolsAndArguments[i + 1]));
        }
        return message;
    }

    /** One choice for each message, streamed if that was asked for. */
    static Step answer(ObjectNode... messages) {
        return asked -> {
            if (asked.body.path("stream").asBoolean(false)) {
                stream(asked, messages);
                return;
            }
            ObjectNode reply = Json.STRICT.createObjectNode().put("id", "c").put("x_reply", "kept");
            for (int i = 0; i < messages.length; i++) {
                reply.withArrayProperty("choices")
                        .addObject()
                        .put("index", i)
                        .put("finish_reason", finish(messages[i]))
                        .set("message", messages[i]);
            }
            asked.send(200, reply.set("usage", Json.STRICT.readTree(USAGE)).toString());
        };
    }

    private static void stream(Asked asked, ObjectNode... messages) {
        asked.beginStream();
        for (int i = 0; i < messages.length; i++) {
            ObjectNode words = messages[i].deepCopy().without("tool_calls");
            asked.choice("{'index':%d,'delta':%s}", i, words);
            for (int call = 0; call < messages[i].path("tool_calls").size(); call++) {
                JsonNode whole = messages[i].get("tool_calls").get(call);
                String piece = "{'index':%d,'delta':{'tool_calls':[{'index':%d,%s'function':{%s}}]}}";
                asked.choice(
                        piece, i, call, "\"id\":" + whole.get("id") + ",", "\"name\":" + whole.at("/function/name"));
                for (String part : whole.at("/function/arguments").stringValue().split("(?<=:)", -1)) {
                    asked.choice(piece, i, call, "", "\"arguments\":" + Json.STRICT.writeValueAsString(part));
                }
            }
            asked.choice("{'index':%d,'delta':{},'finish_reason':'%s'}", i, finish(messages[i]));
        }
        asked.write(": a comment\n\ndata: {\"choices\":[],\"usage\":" + USAGE + "}\n\ndata: [DONE]\n\n");
        asked.exchange.close();
    }

    private static String finish(JsonNode message) {
        return message.has("tool_calls") ? "tool_calls" : "stop";
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
