package io.memoryledger.projections.reading;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.memoryledger.api.Json;
import io.memoryledger.api.event.Leaf;
import io.memoryledger.projections.TenantData;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds events for which the state keeps no index. */
public final class LogSearch {
    private static final int READ = 1_000;

    private LogSearch() {}

    /**
     * The events in {@code [from, to)} that have this string anywhere in them, in order and lazily. Their stored bytes
     * are searched, so the others are never parsed.
     */
    public static Stream<Leaf> mentioning(TenantData tenant, String value, long from, long to) {

        return Stream.iterate(from, start -> start < to, start -> start + READ)
                .flatMap(start -> tenant.leaves(start, (int) Math.min(READ, to - start)).stream())
                .filter(mentions(value))
                .map(Leaf::parse);
    }

    /** Whether an event's stored bytes have this string anywhere in them. */
    public static Predicate<byte[]> mentions(String value) {
        String wanted = bytesAsText(Json.STRICT.writeValueAsBytes(value));
        return stored -> bytesAsText(stored).contains(wanted);
    }

    private static String bytesAsText(byte[] bytes) {
        return new String(bytes, ISO_8859_1);
    }
}
