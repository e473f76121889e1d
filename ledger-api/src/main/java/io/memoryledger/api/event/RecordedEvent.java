package io.memoryledger.api.event;

import io.memoryledger.api.Correlation;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An event in its place in a tenant's log.
 *
 * @param actor the id of the key that caused it, or {@link #OPERATOR}
 * @param correlation the ids that its call came with, if any
 */
public record RecordedEvent(
        String tenant,
        long sequence,
        Instant at,
        String actor,
        Event event,
        @Nullable Correlation correlation) {
    public static final String OPERATOR = "operator";

    public RecordedEvent(String tenant, long sequence, Instant at, String actor, Event event) {
        this(tenant, sequence, at, actor, event, null);
    }

    public String type() {
        return EventTypes.nameOf(event);
    }
}
