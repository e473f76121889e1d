package io.memoryledger.engine.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import io.memoryledger.api.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A chat service on loopback. It gives the answers that were put in line, and after those a note of each message. */
public final class ChatStandIn implements AutoCloseable {
    public final List<Asked> asked = new CopyOnWriteArrayList<>();

    private final Queue<HttpHandler> script = new ConcurrentLinkedQueue<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;

    public record Asked(String authorization, JsonNode body, Instant at) {
        public JsonNode input() {
            return Json.STRICT.readTree(body.at("/messages/1/content").asString());
        }
    }

    public ChatStandIn() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(threads);
        server.createContext("/v1/chat/completions", this::answer);
        server.start();
    }

    public URI url() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/v1");
    }

    public void willAnswer(HttpHandler... answers) {
        asked.clear();
        script.clear();
        script.addAll(List.of(answers));
    }

    public static HttpHandler saying(String content) {
        return saying(content, "stop");
    }

    static HttpHandler saying(String content, String finishReason) {
        return raw(
                200,
                Json.STRICT.writeValueAsString(Map.of(
                        "choices",
                        List.of(Map.of("message", Map.of("content", content), "finish_reason", finishReason)))));
    }

    static HttpHandler raw(int status, String body, String... header) {
        return exchange -> {
            if (header.length > 0) {
                exchange.getResponseHeaders().add(header[0], header[1]);
            }
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
            exchange.close();
        };
    }

    /** Leaves the request open. */
    public static HttpHandler silent() {
        return exchange -> {};
    }

    private void answer(HttpExchange exchange) throws IOException {
        Asked request = new Asked(
                exchange.getRequestHeaders().getFirst("Authorization"),
                Json.STRICT.readTree(exchange.getRequestBody().readAllBytes()),
                Instant.now());
        HttpHandler scripted = script.poll();
        asked.add(request);
        (scripted == null ? byDefault(request.input()) : scripted).handle(exchange);
    }

    private static HttpHandler byDefault(JsonNode input) {
        ObjectNode answer = Json.STRICT.createObjectNode();
        input.path("new").propertyNames().forEach(note -> answer.put(note, "new"));
        if (input.has("message")) {
            answer.putArray("notes").add("Noted: " + input.get("message").asString());
        }
        return saying(answer.toString());
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
