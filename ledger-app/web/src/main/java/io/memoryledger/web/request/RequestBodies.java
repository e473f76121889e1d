package io.memoryledger.web.request;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.Limit;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.core.input.Limits;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.http.HttpHeaders;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;
import tools.jackson.databind.JsonNode;

/** Parses JSON bodies within the limits, and within a share of the heap for all of them together. */
public final class RequestBodies {
    /** Bodies up to this size never wait: the number of threads bounds them. */
    private static final int SMALL = 16 << 10;

    private static final int HEAP_PER_BYTE = 5;
    private static final int HEAP_PER_TOKEN = 70;
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(20);

    private final Limits limits;
    private final JsonReader json;
    private final Share handling;

    public RequestBodies(Limits limits, long heapBytes) {
        this.limits = limits;
        this.json = new JsonReader(limits);
        this.handling = new Share(heapBytes / 3);
    }

    /** Gives the body to the handler, whose room is held until it returns. An empty body is a missing node. */
    public <T> T read(HttpServletRequest request, Function<JsonNode, T> handler) {
        ReceivedBody body = ReceivedBody.in(request);
        long size = body.size();
        if (size > 0) {
            requireJson(request);
        }
        Supplier<T> work = () -> handler.apply(json.read(body.bytes()));
        long tokens = Math.min(size / 2, limits.of(Limit.JSON_TOKENS));
        return size <= SMALL ? work.get() : handling.holding(size * HEAP_PER_BYTE + tokens * HEAP_PER_TOKEN, work);
    }

    private static void requireJson(HttpServletRequest request) {
        String encoding = request.getHeader(HttpHeaders.CONTENT_ENCODING);
        if (encoding != null && !encoding.equalsIgnoreCase("identity")) {
            throw RefusalCode.INVALID_REQUEST.because("Content-Encoding: the body must not be compressed");
        }
        String type = request.getContentType();
        if (type != null && !isJsonInUtf8(type)) {
            throw RefusalCode.INVALID_REQUEST.because("Content-Type must be application/json, in UTF-8");
        }
    }

    private static boolean isJsonInUtf8(String header) {
        try {
            MediaType type = MediaType.parseMediaType(header);
            return type.equalsTypeAndSubtype(MediaType.APPLICATION_JSON)
                    && UTF_8.equals(requireNonNullElse(type.getCharset(), UTF_8));
        } catch (InvalidMediaTypeException e) {
            return false;
        }
    }

    /** Part of the heap, counted in KiB. What needs more than all of it runs alone. */
    private static final class Share {
        private final int size;
        private final Semaphore free;

        Share(long bytes) {
            size = (int) Math.min(bytes >> 10, Integer.MAX_VALUE);
            free = new Semaphore(size, true);
        }

        <T> T holding(long bytes, Supplier<T> work) {
            int needed = (int) Math.min(bytes >> 10, size);
            try {
                if (!free.tryAcquire(needed, LONGEST_WAIT.toSeconds(), TimeUnit.SECONDS)) {
                    throw RefusalCode.UNAVAILABLE.because("the server is busy with other large requests; try again");
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new LedgerException(RefusalCode.UNAVAILABLE, "the server is stopping", e);
            }
            try {
                return work.get();
            } finally {
                free.release(needed);
            }
        }
    }
}
