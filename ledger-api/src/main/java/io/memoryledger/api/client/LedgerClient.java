package io.memoryledger.api.client;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.Call;
import io.memoryledger.api.Correlation;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.routes.Endpoint;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.HttpResponse.BodySubscribers;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * A ledger over HTTP. It is immutable, and safe to share between threads.
 *
 * <p>Every failure is a {@link LedgerException}; a server that cannot be reached, or does not answer in time, is
 * {@code unavailable}. A call is sent again, a bounded number of times, if the server has not acted on it or if
 * repeating it does no harm. Redirects are not followed, so the key goes to no other address.
 */
public final class LedgerClient implements Ledger {
    /** Where {@code ledger serve} listens unless told otherwise. */
    public static final String DEFAULT_URL = "http://127.0.0.1:8420";

    private static final int PROBLEM_BYTES = 64 << 10;

    private final HttpClient http;
    private final Requests requests;
    private final Duration timeout;
    private final int attempts;

    private LedgerClient(HttpClient http, Requests requests, Duration timeout, int attempts) {
        this.http = http;
        this.requests = requests;
        this.timeout = timeout;
        this.attempts = attempts;
    }

    /**
     * A client that waits up to a minute for each of up to four attempts. It connects on its first call.
     *
     * @throws IllegalArgumentException if the URL is not an HTTP address, or the key cannot be one
     */
    public static LedgerClient of(String url, String key) {
        HttpClient http = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .followRedirects(HttpClient.Redirect.NEVER)
                .connectTimeout(Duration.ofSeconds(5))
                .build();
        return new LedgerClient(http, new Requests(url, key), Duration.ofMinutes(1), 4);
    }

    /** The same server as another key sees it. The two clients share their connections. */
    public LedgerClient withKey(String key) {
        return new LedgerClient(http, new Requests(requests.url(), key), timeout, attempts);
    }

    @Override
    public LedgerClient withCorrelation(Correlation correlation) {
        return new LedgerClient(http, new Requests(requests, correlation), timeout, attempts);
    }

    /** Sets how long one attempt may take. */
    public LedgerClient withTimeout(Duration timeout) {
        if (timeout.isNegative() || timeout.isZero()) {
            throw new IllegalArgumentException("The timeout must be positive");
        }
        return new LedgerClient(http, requests, timeout, attempts);
    }

    /** Sets how often a call is sent at most; 1 turns retries off. */
    public LedgerClient withAttempts(int attempts) {
        if (attempts < 1) {
            throw new IllegalArgumentException("A call takes at least one attempt");
        }
        return new LedgerClient(http, requests, timeout, attempts);
    }

    /** Sends the call with a JDK client of your own, such as one with a proxy or a private trust store. */
    public LedgerClient withHttpClient(HttpClient http) {
        if (http.followRedirects() != HttpClient.Redirect.NEVER) {
            throw new IllegalArgumentException("The HTTP client must not follow redirects");
        }
        return new LedgerClient(http, requests, timeout, attempts);
    }

    @Override
    @SuppressWarnings("unchecked") // An endpoint's reply type is read from the call's own type argument.
    public <R> R call(Call<R> call) {
        return (R) call(call, Endpoint.of(call.getClass()).reply());
    }

    /** Sends a call and reads its reply as another type: as a {@code String}, it is exactly what the server sent. */
    public <T> T call(Call<?> call, Class<T> reply) {
        HttpRequest request = requests.of(call).timeout(timeout).build();
        byte[] body = send(request, Retries.safeToRepeat(call), BodyHandlers.ofByteArray(), bytes -> bytes);
        return ResponseReader.read(body, reply);
    }

    /**
     * Opens a reply that is too large to hold, such as a backup. The timeout covers only the start of the reply. The
     * caller closes the stream, which throws if the connection is lost before its end.
     *
     * @param path starts with a slash, and is already percent-encoded
     */
    public InputStream download(String path) {
        HttpRequest request = requests.to(path).timeout(timeout).build();
        BodyHandler<InputStream> handler = start -> ResponseReader.succeeded(start.statusCode())
                ? BodySubscribers.ofInputStream()
                : BodySubscribers.mapping(BodySubscribers.ofByteArray(), ByteArrayInputStream::new);
        return send(request, true, handler, LedgerClient::problemBytes);
    }

    private <T> T send(HttpRequest request, boolean safe, BodyHandler<T> handler, Function<T, byte[]> problem) {
        LedgerException unknown = null;
        for (int attempt = 1; ; attempt++) {
            LedgerException failure;
            Optional<Duration> pause;
            try {
                long deadline = System.nanoTime() + TimeUnit.NANOSECONDS.convert(timeout);
                HttpResponse<PendingBody<T>> response =
                        http.send(request, start -> new PendingBody<>(handler.apply(start)));
                T body = response.body().await(deadline);
                if (ResponseReader.succeeded(response.statusCode())) {
                    return body;
                }
                failure = ResponseReader.refusal(response.statusCode(), problem.apply(body));
                pause = Retries.after(response, safe, attempt);
                if (failure.code() == RefusalCode.UNAVAILABLE) {
                    unknown = failure;
                } else if (failure.code() == RefusalCode.RATE_LIMITED && unknown != null) {
                    // Being turned away now does not mean that the earlier attempt had no effect.
                    failure = unknown;
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw unavailable("interrupted while waiting for the ledger, so the outcome is unknown", e);
            } catch (ConnectException | HttpConnectTimeoutException e) {
                failure = requireNonNullElse(
                        unknown, unavailable("no ledger accepts connections at " + requests.url(), e));
                pause = Optional.of(Retries.backoff(attempt));
            } catch (IOException e) {
                failure = unavailable("no reply from " + requests.url() + ", so the outcome is unknown: " + e, e);
                unknown = failure;
                pause = safe ? Optional.of(Retries.backoff(attempt)) : Optional.empty();
            }
            if (attempt == attempts || pause.isEmpty()) {
                throw failure;
            }
            try {
                Thread.sleep(pause.get().toMillis());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw failure;
            }
        }
    }

    private static byte[] problemBytes(InputStream body) {
        try (body) {
            return body.readNBytes(PROBLEM_BYTES);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static LedgerException unavailable(String detail, Exception cause) {
        return new LedgerException(RefusalCode.UNAVAILABLE, detail, cause);
    }

    @Override
    public String toString() {
        return "LedgerClient[" + requests.url() + "]";
    }
}
