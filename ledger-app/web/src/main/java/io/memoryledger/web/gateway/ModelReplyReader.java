package io.memoryledger.web.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.Json;
import io.memoryledger.web.request.OpenAiError;
import java.io.ByteArrayOutputStream;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads the model's reply as it arrives: one JSON object, a stream of them as server-sent events, or an error. */
final class ModelReplyReader implements Flow.Subscriber<List<ByteBuffer>> {
    private static final List<String> PASSED_HEADERS = List.of("Retry-After", "Retry-After-Ms", "X-Should-Retry");

    /** A shorter key, such as "ollama", is no secret, and may be a word in an honest reply. */
    private static final int SHORTEST_SECRET = 12;

    private final @Nullable String key;
    private final int mostBytes;
    private final Consumer<ObjectNode> pieces;
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private final Map<String, String> headers = new HashMap<>();
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final StringBuilder event = new StringBuilder();
    private volatile long lastHeard = System.nanoTime();
    private volatile int status;
    private boolean events;
    private boolean done;

    ModelReplyReader(@Nullable String key, int mostBytes, Consumer<ObjectNode> pieces) {
        this.key = key;
        this.mostBytes = mostBytes;
        this.pieces = pieces;
    }

    HttpResponse.BodySubscriber<Void> open(HttpResponse.ResponseInfo response) {
        status = response.statusCode();
        String type = response.headers().firstValue("Content-Type").orElse("");
        events = status == 200 && type.toLowerCase(Locale.ROOT).startsWith("text/event-stream");
        PASSED_HEADERS.forEach(
                name -> response.headers().firstValue(name).ifPresent(value -> headers.put(name, value)));
        return HttpResponse.BodySubscribers.fromSubscriber(this);
    }

    /** False for a stream that ends without saying so. */
    CompletableFuture<Boolean> ended() {
        return ended;
    }

    Duration silence() {
        return Duration.ofNanos(System.nanoTime() - lastHeard);
    }

    @Override
    public void onSubscribe(Flow.Subscription subscription) {
        subscription.request(Long.MAX_VALUE);
    }

    @Override
    public void onNext(List<ByteBuffer> buffers) {
        lastHeard = System.nanoTime();
        step(() -> buffers.forEach(this::take));
    }

    @Override
    public void onComplete() {
        step(() -> {
            if (events) {
                endLine();
                endEvent();
            } else {
                deliver(bytes.toString(UTF_8));
            }
            ended.complete(done || !events);
        });
    }

    /** The failure's own message may have the endpoint's address, which is the operator's business. */
    @Override
    public void onError(Throwable failure) {
        ended.completeExceptionally(
                status == 0
                        ? ModelFailure.of(502, "the model cannot be reached")
                        : ModelFailure.unreadable("broke off"));
    }

    private void step(Runnable work) {
        try {
            if (!ended.isDone()) {
                work.run();
            }
        } catch (RuntimeException e) {
            ended.completeExceptionally(e);
        }
    }

    private void take(ByteBuffer buffer) {
        while (buffer.hasRemaining()) {
            byte next = buffer.get();
            if (events && next == '\n') {
                endLine();
            } else {
                bytes.write(next);
            }
        }
        if ((long) bytes.size() + event.length() > mostBytes) {
            throw ModelFailure.unreadable("has more than " + mostBytes + " bytes");
        }
    }

    private void endLine() {
        String line = bytes.toString(UTF_8);
        bytes.reset();
        if (line.isBlank()) {
            endEvent();
        } else if (line.startsWith("data:")) {
            event.append(line, "data:".length(), line.length()).append('\n');
        }
    }

    private void endEvent() {
        String data = event.toString().strip();
        event.setLength(0);
        done |= data.equals("[DONE]");
        if (!done && !data.isEmpty()) {
            deliver(data);
        }
    }

    private void deliver(String text) {
        JsonNode json = parse(text);
        boolean failed = status != 200 || json.hasNonNull("error");
        String secret = key;
        if (secret != null && (failed || secret.length() >= SHORTEST_SECRET)) {
            JsonStrings.replaceAll(json, each -> each.replace(secret, "[model key]"));
        }
        if (failed) {
            throw failureOf(json.isArray() ? json.path(0) : json);
        }
        if (!(json instanceof ObjectNode piece)) {
            throw ModelFailure.unreadable("is not a JSON object");
        }
        pieces.accept(piece);
    }

    private ModelFailure failureOf(JsonNode json) {
        // Its words would quote a part of the key, and its status would blame the client's own.
        if (status == 401 || status == 403) {
            return ModelFailure.of(
                    502, "the model's endpoint refused the gateway's key for this request (" + status + ")");
        }
        int passed = status >= 400 && status < 600 ? status : 502;
        String message = Stream.of("message", "error", "detail")
                .map(field -> JsonStrings.in(json, field))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("the model's endpoint answered with the status " + status);
        ObjectNode body = OpenAiError.of(passed, "model_failed", message);
        if (json.path("error") instanceof ObjectNode error) {
            body.withObjectProperty("error").setAll(error);
        }
        return new ModelFailure(passed, headers, body);
    }

    private static JsonNode parse(String text) {
        try {
            return Json.STRICT.readTree(text);
        } catch (JacksonException | NumberFormatException notJson) {
            return MissingNode.getInstance();
        }
    }
}
