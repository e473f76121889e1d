package io.memoryledger.projections.past;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.Times;
import io.memoryledger.projections.TenantData;
import java.time.Instant;
import java.time.format.DateTimeParseException;

/**
 * A point in a tenant's history.
 *
 * @param size how many events had happened
 * @param time by which expiry is judged
 */
public record PointInHistory(long size, Instant time) {
    /** Reads a sequence number, meaning just after that event, or a time. {@code field} names it in a refusal. */
    public static PointInHistory parse(TenantData tenant, String field, String text) {
        long size = tenant.read(view -> view.state().size());
        if (text.matches("[0-9]{1,18}")) {
            long sequence = Long.parseLong(text);
            if (sequence >= size) {
                throw RefusalCode.INVALID_REQUEST.because(
                        field + ": there is no event " + sequence + " yet; the last is " + (size - 1));
            }
            return new PointInHistory(sequence + 1, timeOf(tenant, sequence));
        }
        try {
            Instant time = Times.parse(text);
            return new PointInHistory(eventsUntil(tenant, time, size), time);
        } catch (DateTimeParseException e) {
            throw RefusalCode.INVALID_REQUEST.because(
                    field + " must be a sequence number, or an ISO 8601 time with an offset");
        }
    }

    public static PointInHistory now(TenantData tenant) {
        return tenant.read(view -> new PointInHistory(view.state().size(), view.now()));
    }

    /** Times never fall as sequences rise, so a binary search finds the place. */
    private static long eventsUntil(TenantData tenant, Instant time, long size) {
        long low = 0;
        long high = size;
        while (low < high) {
            long middle = (low + high) >>> 1;
            if (timeOf(tenant, middle).isAfter(time)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    private static Instant timeOf(TenantData tenant, long sequence) {
        return tenant.events().read(sequence, 1).get(0).at();
    }
}
