package io.memoryledger.engine.node;

import io.memoryledger.api.event.RecordedEvent;
import org.jspecify.annotations.Nullable;

/**
 * Who is asking, as their key established it.
 *
 * @param tenant null for the operator
 * @param actor the key's id, or {@link RecordedEvent#OPERATOR}
 */
public record Caller(@Nullable String tenant, String actor) {
    public static final Caller OPERATOR = new Caller(null, RecordedEvent.OPERATOR);
}
