package io.memoryledger.engine.index;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.memoryledger.projections.recall.Calibration;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** An embeddings service on loopback, to which texts about food mean one thing and all others another. */
final class ScriptedEndpoint implements AutoCloseable {
    final List<String> texts = new CopyOnWriteArrayList<>();
    volatile int status = 200;
    volatile int refusal = 400;
    volatile String refused = "refused";
    volatile String retryAfter = "";
    volatile String lastRequest = "";
    volatile Runnable beforeAnswering = () -> {};

    private final HttpServer server;

    ScriptedEndpoint() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::answer);
        server.start();
    }

    URI url(String path) {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + path);
    }

    private void answer(HttpExchange exchange) throws IOException {
        JsonNode request = JsonMapper.shared().readTree(exchange.getRequestBody());
        lastRequest = exchange.getRequestURI() + " " + request.get("model").asString() + " "
                + exchange.getRequestHeaders().getFirst("Authorization");
        List<String> input =
                request.get("input").valueStream().map(JsonNode::asString).toList();
        if (!input.equals(Calibration.QUESTIONS) && !input.equals(Calibration.NOTES)) {
            texts.addAll(input);
        }
        if (!retryAfter.isEmpty()) {
            exchange.getResponseHeaders().add("Retry-After", retryAfter);
        }
        beforeAnswering.run();
        List<Object> data = new ArrayList<>();
        for (int i = input.size() - 1; i >= 0; i--) {
            boolean food = input.get(i).matches(".*(vegetarian|diet).*");
            data.add(Map.of("index", i, "embedding", food ? List.of(1.0, 0.0) : List.of(0.0, 1.0)));
        }
        byte[] body = JsonMapper.shared().writeValueAsBytes(Map.of("data", data));
        exchange.sendResponseHeaders(input.contains(refused) ? refusal : status, body.length);
        exchange.getResponseBody().write(body);
        exchange.close();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
