package io.memoryledger.api.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/** Answers each request with the next line of a script, and the last line from then on. */
final class ScriptedServer implements AutoCloseable {
    static final HttpHandler HANG_UP = HttpExchange::close;

    final List<String> requests = new CopyOnWriteArrayList<>();
    private final HttpServer server;

    ScriptedServer(HttpHandler... lines) throws IOException {
        Queue<HttpHandler> script = new ConcurrentLinkedQueue<>(List.of(lines));
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            requests.add((exchange.getRequestMethod() + " " + exchange.getRequestURI() + " " + body).strip());
            (script.size() > 1 ? script.remove() : script.element()).handle(exchange);
        });
        server.start();
    }

    static HttpHandler answer(int status, String body, String... header) {
        return exchange -> {
            if (header.length > 0) {
                exchange.getResponseHeaders().add(header[0], header[1]);
            }
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
            exchange.close();
        };
    }

    LedgerClient client() {
        return LedgerClient.of("http://127.0.0.1:" + server.getAddress().getPort() + "/", "key_1.SECRET");
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
