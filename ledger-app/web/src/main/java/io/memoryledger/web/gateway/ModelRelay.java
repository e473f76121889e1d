package io.memoryledger.web.gateway;

import io.memoryledger.api.Json;
import io.memoryledger.engine.model.ModelEndpoint;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.util.function.SingletonSupplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Sends requests to the model, with none of the client's headers. No thread waits for a reply. */
final class ModelRelay implements AutoCloseable {
    private static final Duration LONGEST_CONNECT = Duration.ofSeconds(10);
    private static final Duration LONGEST_SILENCE = Duration.ofMinutes(10);
    private static final int TICK_SECONDS = 10;

    private final int mostBytes;

    /** The room for requests in progress bounds these, so a tenant whose calls stall cannot take another's. */
    private final ExecutorService threads = Executors.newCachedThreadPool(daemons("gateway-"));

    private final ScheduledThreadPoolExecutor ticks = new ScheduledThreadPoolExecutor(1, daemons("gateway-timer-"));

    /** Making one loads the trust store, which would slow every start. */
    private final Supplier<HttpClient> client = SingletonSupplier.of(() -> HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(LONGEST_CONNECT)
            .executor(threads)
            .build());

    ModelRelay(int mostBytes) {
        this.mostBytes = mostBytes;
        ticks.setRemoveOnCancelPolicy(true);
    }

    CompletableFuture<Boolean> get(ModelEndpoint model, String route, Consumer<ObjectNode> reply) {
        return send(model, model.request(route), reply, () -> {});
    }

    /**
     * Gives {@code pieces} the whole reply, or each event of a stream as it comes. If either callback throws, the
     * request is given up.
     *
     * @param waiting is called every few seconds until the reply has ended
     * @return whether the model said that its reply had ended; it completes on a thread that may block
     */
    CompletableFuture<Boolean> chat(ModelEndpoint model, JsonNode body, Consumer<ObjectNode> pieces, Runnable waiting) {
        HttpRequest.Builder request = model.request(ModelEndpoint.CHAT)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofByteArray(Json.STRICT.writeValueAsBytes(body)));
        return send(model, request, pieces, waiting);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Its failure goes to the reader's.
    private CompletableFuture<Boolean> send(
            ModelEndpoint model, HttpRequest.Builder request, Consumer<ObjectNode> pieces, Runnable waiting) {
        ModelReplyReader reader = new ModelReplyReader(model.key(), mostBytes, pieces);
        CompletableFuture<?> exchange = client.get().sendAsync(request.build(), reader::open);
        exchange.whenComplete((response, failure) -> {
            if (failure != null) {
                reader.onError(failure);
            }
        });
        Future<?> watch = ticks.scheduleWithFixedDelay(
                () -> threads.execute(() -> tick(reader, waiting)), TICK_SECONDS, TICK_SECONDS, TimeUnit.SECONDS);
        return reader.ended()
                .whenCompleteAsync(
                        (ended, failure) -> {
                            watch.cancel(false);
                            if (failure != null) {
                                exchange.cancel(true);
                            }
                        },
                        threads);
    }

    private static void tick(ModelReplyReader reader, Runnable waiting) {
        try {
            if (reader.silence().compareTo(LONGEST_SILENCE) > 0) {
                throw ModelFailure.of(504, "the model sent nothing for " + LONGEST_SILENCE.toMinutes() + " minutes");
            }
            waiting.run();
        } catch (RuntimeException e) {
            reader.ended().completeExceptionally(e);
        }
    }

    @Override
    public void close() {
        ticks.shutdownNow();
        threads.shutdown();
    }

    private static CustomizableThreadFactory daemons(String prefix) {
        var factory = new CustomizableThreadFactory(prefix);
        factory.setDaemon(true);
        return factory;
    }
}
