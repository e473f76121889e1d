package io.memoryledger.server.loopback;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.memoryledger.api.Json;
import io.memoryledger.fixtures.agent.Proposal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.function.Function;
import tools.jackson.databind.node.ObjectNode;

/** OpenAI's chat API on a free loopback port. It answers one request at a time, and streams a reply in one piece. */
public final class LoopbackModel implements AutoCloseable {
    /** What the model says, and the tools that it calls. */
    public record Completion(String text, List<Proposal> calls) {
        public static Completion saying(String text) {
            return new Completion(text, List.of());
        }

        public static Completion calling(Proposal call) {
            return new Completion("", List.of(call));
        }
    }

    private final HttpServer server;
    private final Function<ModelInput, Completion> model;
    private int calls;

    public LoopbackModel(Function<ModelInput, Completion> model) {
        this.model = model;
        // Otherwise the JDK's server holds each body back until its headers are acknowledged, which takes 40 ms.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        try {
            server =
                    HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/v1/chat/completions", this::answer);
        server.start();
    }

    public URI url() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/v1");
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            ModelInput input = new ModelInput(
                    Json.STRICT.readTree(exchange.getRequestBody().readAllBytes()));
            boolean streams = input.request().path("stream").asBoolean(false);
            Completion completion = model.apply(input);
            ObjectNode reply = Json.STRICT.createObjectNode().put("id", "chatcmpl-loopback");
            reply.putArray("choices")
                    .addObject()
                    .put("index", 0)
                    .put("finish_reason", completion.calls().isEmpty() ? "stop" : "tool_calls")
                    .set(streams ? "delta" : "message", messageOf(completion));
            byte[] body = (streams ? "data: " + reply + "\n\ndata: [DONE]\n\n" : reply.toString()).getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", streams ? "text/event-stream" : "application/json");
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
        }
    }

    private ObjectNode messageOf(Completion completion) {
        ObjectNode message =
                Json.STRICT.createObjectNode().put("role", "assistant").put("content", completion.text());
        for (Proposal call : completion.calls()) {
            message.withArrayProperty("tool_calls")
                    .addObject()
                    .put("id", "call_" + ++calls)
                    .put("type", "function")
                    .putObject("function")
                    .put("name", call.action())
                    .put("arguments", Json.STRICT.writeValueAsString(call.arguments()));
        }
        return message;
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
