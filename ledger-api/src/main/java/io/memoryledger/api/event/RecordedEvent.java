package io.memoryledger.api.event;

import java.time.Instant;

/**
 * An event in its place in a tenant's log.
 *
 * @param actor the id of the key that caused it, or {@link #OPERATOR}
 */
public record RecordedEvent(String tenant, long sequence, Instant at, String actor, Event event) {
    public static final String OPERATOR = "operator";

    public String type() {
        return EventTypes.nameOf(event);
    }
}
