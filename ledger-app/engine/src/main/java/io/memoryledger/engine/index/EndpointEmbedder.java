package io.memoryledger.engine.index;

import io.memoryledger.projections.recall.Embedder;
import io.memoryledger.projections.recall.TextPrefix;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Any service that speaks OpenAI's embeddings API. */
final class EndpointEmbedder implements Embedder {
    /** About 500 tokens of English, which even small models take. */
    private static final int MAX_CHARACTERS = 2000;

    /** How services say that they will not take an input, as opposed to not working. Some say it with 500. */
    private static final Set<Integer> INPUT_REFUSED = Set.of(400, 413, 422, 500);

    private static final String PROBE = "memory";

    /** Made by the first call, since loading TLS would slow the start. */
    private static final class Http {
        static final HttpClient CLIENT =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    }

    private final CompletableFuture<Void> closed = new CompletableFuture<>();
    private final Duration timeout;
    private final URI url;
    private final String model;
    private final @Nullable String key;

    /** Takes the API's base, such as {@code http://localhost:11434/v1}, or the whole URL of its embeddings route. */
    EndpointEmbedder(URI base, String model, @Nullable String key, Duration timeout) {
        this.timeout = timeout;
        String path = base.getRawPath().replaceFirst("/+$", "");
        String route = path.endsWith("/embeddings") ? path : (path.isEmpty() ? "/v1" : path) + "/embeddings";
        this.url = base.resolve(route + (base.getRawQuery() == null ? "" : "?" + base.getRawQuery()));
        this.model = model;
        this.key = key;
    }

    @Override
    public String model() {
        return model;
    }

    @Override
    public List<float[]> embed(List<String> texts) {
        HttpResponse<byte[]> response = post(texts);
        if (!INPUT_REFUSED.contains(response.statusCode())) {
            return vectors(response, texts.size());
        }
        // One text that the service refuses must not block the backlog for ever, unless it refuses every text.
        if (texts.size() > 1) {
            return texts.stream().map(text -> embed(List.of(text)).get(0)).toList();
        }
        vectors(post(List.of(PROBE)), 1);
        return List.of(new float[0]);
    }

    @Override
    public void close() {
        closed.cancel(false);
    }

    private HttpResponse<byte[]> post(List<String> texts) {
        List<String> input = texts.stream()
                .map(text -> TextPrefix.head(text, MAX_CHARACTERS))
                .toList();
        HttpRequest.Builder request = HttpRequest.newBuilder(url)
                .header("Content-Type", "application/json")
                .POST(BodyPublishers.ofByteArray(
                        JsonMapper.shared().writeValueAsBytes(Map.of("model", model, "input", input))));
        if (key != null) {
            request.header("Authorization", "Bearer " + key);
        }
        // The request's own timeout would not cover a body that never ends.
        CompletableFuture<HttpResponse<byte[]>> reply =
                Http.CLIENT.sendAsync(request.build(), BodyHandlers.ofByteArray());
        try {
            CompletableFuture.anyOf(reply, closed).get(timeout.toMillis(), TimeUnit.MILLISECONDS);
            return reply.join();
        } catch (ExecutionException | TimeoutException e) {
            throw failure("cannot be reached: " + (e.getCause() instanceof IOException cause ? cause : e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure("was not waited for");
        } finally {
            reply.cancel(true);
        }
    }

    /** A failure never quotes the body, which may echo users' text. */
    private List<float[]> vectors(HttpResponse<byte[]> response, int expected) {
        if (response.statusCode() != 200) {
            throw failure("answered " + response.statusCode() + " for the model " + model);
        }
        List<float[]> vectors;
        try {
            JsonNode data = JsonMapper.shared().readTree(response.body()).required("data");
            vectors = data.valueStream()
                    .sorted(Comparator.comparingInt(item -> item.path("index").asInt(0)))
                    .map(item -> JsonMapper.shared().treeToValue(item.required("embedding"), float[].class))
                    .toList();
        } catch (RuntimeException e) {
            throw failure("did not answer with embeddings in OpenAI's format");
        }
        if (vectors.size() != expected || vectors.stream().anyMatch(vector -> vector == null || vector.length == 0)) {
            throw failure("did not answer with one vector for each text");
        }
        return vectors;
    }

    private IllegalStateException failure(String what) {
        return new IllegalStateException("the endpoint at " + url.getHost() + " " + what);
    }
}
