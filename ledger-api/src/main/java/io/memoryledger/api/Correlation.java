package io.memoryledger.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The ids by which a caller ties a call's events to its own messages. They are stored with the events for good, so each
 * is a UUID or 32 hexadecimal digits and never text. No rule reads them.
 *
 * @param correlationId names what caused the call
 * @param traceId names the whole flow that the call is part of
 */
public record Correlation(
        @Nullable String correlationId, @Nullable String traceId) {
    public static final String CORRELATION_HEADER = "X-Ledger-Correlation-Id";
    public static final String TRACE_HEADER = "X-Ledger-Trace-Id";

    private static final Pattern OPAQUE =
            Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|\\p{XDigit}{32}");

    /** Refuses an id of any other form with {@code invalid_request}. */
    public Correlation {
        requireOpaque("the correlation id", correlationId);
        requireOpaque("the trace id", traceId);
    }

    /** The id itself if it has an allowed form, and otherwise the name-based UUID of its UTF-8 bytes. */
    public static String idFor(String anyId) {
        return OPAQUE.matcher(anyId).matches()
                ? anyId
                : UUID.nameUUIDFromBytes(anyId.getBytes(UTF_8)).toString();
    }

    private static void requireOpaque(String name, @Nullable String id) {
        if (id != null && !OPAQUE.matcher(id).matches()) {
            throw RefusalCode.INVALID_REQUEST.because(name + " must be a UUID or 32 hexadecimal digits");
        }
    }
}
