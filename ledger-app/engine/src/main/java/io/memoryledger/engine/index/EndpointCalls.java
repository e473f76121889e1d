package io.memoryledger.engine.index;

import io.memoryledger.engine.http.RetryAfter;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** The requests to one embeddings service. All who call it share one of these, and so all heed its {@code Retry-After}. */
final class EndpointCalls {
    /** The longest that a service may take to load its model. */
    static final Duration WARM_UP = Duration.ofMinutes(10);

    private static final Duration LONGEST_PAUSE = Duration.ofHours(1);

    /** Made by the first call, since loading TLS would slow the start. */
    private static final class Http {
        static final HttpClient CLIENT =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    }

    private final URI url;
    private final @Nullable String key;
    private volatile long notBefore = System.nanoTime();
    private CompletableFuture<?> overdue = CompletableFuture.completedFuture(null);

    /** Takes the API's base, such as {@code http://localhost:11434/v1}, or the whole URL of its embeddings route. */
    EndpointCalls(URI base, @Nullable String key) {
        String path = base.getRawPath().replaceFirst("/+$", "");
        String route = path.endsWith("/embeddings") ? path : (path.isEmpty() ? "/v1" : path) + "/embeddings";
        this.url = base.resolve(route + (base.getRawQuery() == null ? "" : "?" + base.getRawQuery()));
        this.key = key;
    }

    /** @param closed ends the wait, and the request */
    HttpResponse<byte[]> post(Object body, Duration timeout, CompletableFuture<?> closed) {
        if (System.nanoTime() - notBefore < 0) {
            throw failure("asked for a pause");
        }
        HttpRequest.Builder request = HttpRequest.newBuilder(url)
                .header("Content-Type", "application/json")
                .POST(BodyPublishers.ofByteArray(JsonMapper.shared().writeValueAsBytes(body)));
        if (key != null) {
            request.header("Authorization", "Bearer " + key);
        }
        // The request's own timeout would not cover a body that never ends.
        CompletableFuture<HttpResponse<byte[]>> reply =
                Http.CLIENT.sendAsync(request.build(), BodyHandlers.ofByteArray());
        CompletableFuture<Object> ended = CompletableFuture.anyOf(reply.thenApply(this::heedPause), closed);
        boolean goesOn = false;
        try {
            ended.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
            return reply.join();
        } catch (TimeoutException e) {
            goesOn = letFinish(reply, ended);
            throw failure("did not answer in " + timeout.toMillis() + " ms");
        } catch (ExecutionException e) {
            throw failure("cannot be reached: " + (e.getCause() instanceof IOException cause ? cause : e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure("was not waited for");
        } finally {
            if (!goesOn) {
                reply.cancel(true);
            }
        }
    }

    IllegalStateException failure(String what) {
        return new IllegalStateException("the endpoint at " + url.getHost() + " " + what);
    }

    /** Ollama stops loading a model when the request for it is cancelled. So one late request at a time goes on. */
    private synchronized boolean letFinish(CompletableFuture<?> reply, CompletableFuture<?> ended) {
        if (!overdue.isDone()) {
            return false;
        }
        overdue = ended.orTimeout(WARM_UP.toSeconds(), TimeUnit.SECONDS)
                .whenComplete((result, failure) -> reply.cancel(true));
        return true;
    }

    private HttpResponse<byte[]> heedPause(HttpResponse<byte[]> response) {
        Optional<Duration> pause = response.statusCode() < 400 ? Optional.empty() : RetryAfter.of(response);
        pause.ifPresent(asked -> notBefore = System.nanoTime()
                + Collections.min(List.of(asked, LONGEST_PAUSE)).toNanos());
        return response;
    }
}
