package io.memoryledger.projections.reading;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.projections.TenantData;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Some events, fetched by their sequences. Those that lie close together share one read. */
public final class EventsAt {
    private static final int LARGEST_GAP = 8;
    private static final int LONGEST_READ = 1_000;

    private final Map<Long, RecordedEvent> events = new HashMap<>();

    private EventsAt() {}

    public static EventsAt of(TenantData tenant, Stream<Long> sequences) {
        long[] wanted = sequences.mapToLong(Long::longValue).sorted().distinct().toArray();
        EventsAt found = new EventsAt();
        for (int first = 0, last = 0; first < wanted.length; first = ++last) {
            while (last + 1 < wanted.length
                    && wanted[last + 1] - wanted[last] <= LARGEST_GAP
                    && wanted[last + 1] - wanted[first] < LONGEST_READ) {
                last++;
            }
            tenant.events()
                    .read(wanted[first], (int) (wanted[last] - wanted[first]) + 1)
                    .forEach(event -> found.events.put(event.sequence(), event));
        }
        return found;
    }

    public RecordedEvent get(long sequence) {
        return requireNonNull(events.get(sequence));
    }

    public Instant timeOf(long sequence) {
        return get(sequence).at();
    }
}
