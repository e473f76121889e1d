package io.memoryledger.engine.index;

import io.memoryledger.projections.recall.Calibration;
import io.memoryledger.projections.recall.Embedder;
import io.memoryledger.projections.recall.Prefixes;
import io.memoryledger.projections.recall.TextPrefix;
import java.net.http.HttpResponse;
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

    private final CompletableFuture<Void> closed;
    private final EndpointCalls calls;
    private final String model;
    private final Prefixes prefixes;
    private final Duration timeout;
    private @Nullable CompletableFuture<Float> calibration;

    EndpointEmbedder(EndpointCalls calls, String model, Prefixes prefixes, Duration timeout) {
        this(calls, model, prefixes, timeout, new CompletableFuture<>());
    }

    private EndpointEmbedder(
            EndpointCalls calls, String model, Prefixes prefixes, Duration timeout, CompletableFuture<Void> closed) {
        this.calls = calls;
        this.model = model;
        this.prefixes = prefixes;
        this.timeout = timeout;
        this.closed = closed;
    }

    /** Another prefix gives other vectors. */
    @Override
    public String model() {
        return prefixes.ofDocument().isEmpty() ? model : model + " after " + prefixes.ofDocument();
    }

    @Override
    public List<float[]> embed(List<String> texts) {
        return embed(prefixes.ofDocument(), texts);
    }

    @Override
    public List<float[]> embedQueries(List<String> texts) {
        return embed(prefixes.ofQuery(), texts);
    }

    @Override
    public float relatedCosine() {
        try {
            return calibration().get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException | TimeoutException e) {
            throw calls.failure("has not embedded the texts that calibrate it yet");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw calls.failure("was not waited for");
        }
    }

    @Override
    public boolean isRemote() {
        return true;
    }

    @Override
    public void close() {
        closed.cancel(false);
    }

    /** It may take longer than any query waits, so it has a thread of its own. */
    private synchronized CompletableFuture<Float> calibration() {
        if (calibration == null || calibration.isCompletedExceptionally()) {
            Embedder patient = new EndpointEmbedder(calls, model, prefixes, EndpointCalls.WARM_UP, closed);
            calibration = CompletableFuture.supplyAsync(() -> Calibration.relatedCosine(patient), work -> {
                Thread thread = new Thread(work, "ledger-calibration");
                thread.setDaemon(true);
                thread.start();
            });
        }
        return calibration;
    }

    private List<float[]> embed(String prefix, List<String> texts) {
        HttpResponse<byte[]> response = post(prefix, texts);
        if (!INPUT_REFUSED.contains(response.statusCode())) {
            return vectors(response, texts.size());
        }
        // One text that the service refuses must not block the backlog for ever, unless it refuses every text.
        if (texts.size() > 1) {
            return texts.stream()
                    .map(text -> embed(prefix, List.of(text)).get(0))
                    .toList();
        }
        vectors(post(prefix, List.of(PROBE)), 1);
        HttpResponse<byte[]> again = post(prefix, texts);
        return INPUT_REFUSED.contains(again.statusCode()) ? List.of(new float[0]) : vectors(again, 1);
    }

    private HttpResponse<byte[]> post(String prefix, List<String> texts) {
        List<String> input = texts.stream()
                .map(text -> prefix + TextPrefix.head(text, MAX_CHARACTERS))
                .toList();
        return calls.post(Map.of("model", model, "input", input), timeout, closed);
    }

    /** A failure never quotes the body, which may echo users' text. */
    private List<float[]> vectors(HttpResponse<byte[]> response, int expected) {
        if (response.statusCode() != 200) {
            throw calls.failure("answered " + response.statusCode() + " for the model " + model);
        }
        List<float[]> vectors;
        try {
            JsonNode data = JsonMapper.shared().readTree(response.body()).required("data");
            vectors = data.valueStream()
                    .sorted(Comparator.comparingInt(item -> item.path("index").asInt(0)))
                    .map(item -> JsonMapper.shared().treeToValue(item.required("embedding"), float[].class))
                    .toList();
        } catch (RuntimeException e) {
            throw calls.failure("did not answer with embeddings in OpenAI's format");
        }
        if (vectors.size() != expected || vectors.stream().anyMatch(vector -> vector == null || vector.length == 0)) {
            throw calls.failure("did not answer with one vector for each text");
        }
        return vectors;
    }
}
