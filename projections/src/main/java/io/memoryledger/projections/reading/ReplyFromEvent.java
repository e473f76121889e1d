package io.memoryledger.projections.reading;

import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.projections.TenantData;
import java.util.List;
import java.util.function.Function;

/** Part of a reply that the state gives all of but the time and actor, which are in the event at {@code sequence}. */
public record ReplyFromEvent<T>(long sequence, Function<RecordedEvent, T> complete) {
    /** Reads the events, without the read lock. */
    public static <T> List<T> resolve(TenantData tenant, List<ReplyFromEvent<T>> parts) {
        EventsAt events = EventsAt.of(tenant, parts.stream().map(ReplyFromEvent::sequence));
        return parts.stream()
                .map(part -> part.complete.apply(events.get(part.sequence)))
                .toList();
    }

    public T resolve(TenantData tenant) {
        return resolve(tenant, List.of(this)).get(0);
    }
}
