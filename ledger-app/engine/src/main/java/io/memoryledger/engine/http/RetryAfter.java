package io.memoryledger.engine.http;

import java.net.http.HttpResponse;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Optional;

/** Reads the pause that a service asks for, in seconds or up to a date. */
public final class RetryAfter {
    private RetryAfter() {}

    public static Optional<Duration> of(HttpResponse<?> response) {
        return response.headers().firstValue("Retry-After").flatMap(RetryAfter::pauseIn);
    }

    private static Optional<Duration> pauseIn(String retryAfter) {
        try {
            return Optional.of(
                    retryAfter.matches("\\d{1,12}")
                            ? Duration.ofSeconds(Long.parseLong(retryAfter))
                            : Duration.between(
                                    Instant.now(),
                                    DateTimeFormatter.RFC_1123_DATE_TIME.parse(retryAfter, Instant::from)));
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }
}
