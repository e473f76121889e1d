package io.memoryledger.engine.webhook;

import static java.util.Objects.requireNonNullElse;

import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Makes one signed attempt. It follows no redirect. */
final class WebhookClient {
    static final Duration TIMEOUT = Duration.ofSeconds(10);

    private final WebhookTarget target;
    private final Clock clock;
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    WebhookClient(WebhookTarget target, Clock clock) {
        this.target = target;
        this.clock = clock;
    }

    /** Gives the reason for a failure. */
    Optional<String> post(Notice notice) {
        String body = notice.body();
        long now = clock.instant().getEpochSecond();
        HttpRequest request = HttpRequest.newBuilder(target.url())
                .header("Content-Type", "application/json")
                .header("webhook-id", notice.id())
                .header("webhook-timestamp", Long.toString(now))
                .header("webhook-signature", target.sign(notice.id(), now, body))
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .build();
        // A request's own timeout ends with the reply's headers.
        var reply = http.sendAsync(request, HttpResponse.BodyHandlers.discarding());
        try {
            int status = reply.get(TIMEOUT.toSeconds(), TimeUnit.SECONDS).statusCode();
            return status / 100 == 2 ? Optional.empty() : Optional.of("status " + status);
        } catch (ExecutionException | TimeoutException e) {
            return Optional.of(requireNonNullElse(e.getCause(), e).getClass().getSimpleName());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.of("interrupted");
        } finally {
            reply.cancel(true);
        }
    }
}
