package io.memoryledger.web.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.Permission;
import io.memoryledger.api.client.LedgerClient;
import io.memoryledger.api.command.CreateKey;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Raw HTTP under one key. Bodies are format strings with {@code '} for {@code "}, to keep them readable. */
public record Http(String url, String key) {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public static String json(String template, Object... values) {
        return template.replace('\'', '"').formatted(values);
    }

    /** The same server and key, through the Java client. */
    public LedgerClient ledger() {
        return LedgerClient.of(url, key).withHttpClient(CLIENT);
    }

    public Http withKey(String other) {
        return new Http(url, other);
    }

    /** Creates a key in this tenant. */
    public Http newKey(String subject, Permission... permissions) {
        return withKey(ledger().call(new CreateKey("test", List.of(permissions), subject))
                .key());
    }

    /** Opens a session, and answers with its path. */
    public String session(String subject) {
        return "/v1/sessions/"
                + post("/v1/sessions", "{'subject':'%s'}", subject).expect(201).id();
    }

    /** Writes a note, and answers with its id. */
    public String note(String sessionPath, String text) {
        return post(sessionPath + "/memories", "{'kind':'note','text':'%s'}", text)
                .expect(201)
                .id();
    }

    public long events() {
        return get("/v1/events?limit=1").expect(200).json().get("size").longValue();
    }

    public Reply get(String path) {
        return send("GET", path, BodyPublishers.noBody());
    }

    public Reply delete(String path) {
        return send("DELETE", path, BodyPublishers.noBody());
    }

    public Reply post(String path, String body, Object... values) {
        return send("POST", path, BodyPublishers.ofString(json(body, values)));
    }

    public Reply put(String path, String body, Object... values) {
        return send("PUT", path, BodyPublishers.ofString(json(body, values)));
    }

    /** Headers are pairs of a name and a value. With a null key, no Authorization is sent. */
    public Reply send(String method, String path, BodyPublisher body, String... headers) {
        var request = HttpRequest.newBuilder(URI.create(url + path))
                .timeout(Duration.ofMinutes(2))
                .method(method, body)
                .header("Content-Type", "application/json");
        if (key != null) {
            request.header("Authorization", "Bearer " + key);
        }
        for (int i = 0; i < headers.length; i += 2) {
            request.setHeader(headers[i], headers[i + 1]);
        }
        try {
            var response = CLIENT.send(request.build(), BodyHandlers.ofString(UTF_8));
            return new Reply(response.statusCode(), response.headers(), response.body());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    /** For replies too large to keep. */
    public Reply getDroppingBody(String path) {
        var request = HttpRequest.newBuilder(URI.create(url + path)).header("Authorization", "Bearer " + key);
        var response = CLIENT.sendAsync(request.build(), BodyHandlers.discarding())
                .orTimeout(2, TimeUnit.MINUTES)
                .join();
        return new Reply(response.statusCode(), response.headers(), "");
    }

    /** Sends a request line, with any headers after it, that no HTTP client would. The caller reads the reply. */
    public Socket connect(String start, String body) throws IOException {
        Socket socket = socket();
        socket.setSoTimeout(60_000);
        String request =
                start + "\r\nHost: localhost\r\nConnection: close\r\nAuthorization: Bearer " + key + "\r\n\r\n" + body;
        socket.getOutputStream().write(request.getBytes(UTF_8));
        return socket;
    }

    /** Whether the server takes connections. */
    public boolean accepts() {
        try {
            socket().close();
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private Socket socket() throws IOException {
        return new Socket(URI.create(url).getHost(), URI.create(url).getPort());
    }

    /** Makes the calls from a thread each, released together. */
    public static List<Reply> atOnce(int count, IntFunction<Reply> call) {
        var together = new CyclicBarrier(count);
        ExecutorService threads = Executors.newFixedThreadPool(count);
        try {
            List<Future<Reply>> pending = IntStream.range(0, count)
                    .mapToObj(i -> threads.submit(() -> {
                        together.await();
                        return call.apply(i);
                    }))
                    .toList();
            List<Reply> replies = new ArrayList<>();
            for (Future<Reply> reply : pending) {
                replies.add(reply.get());
            }
            return replies;
        } catch (InterruptedException | ExecutionException e) {
            throw new AssertionError(e);
        } finally {
            threads.shutdownNow();
        }
    }
}
