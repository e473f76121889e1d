package io.memoryledger.engine.node;

import io.memoryledger.api.Correlation;
import io.memoryledger.api.event.RecordedEvent;
import org.jspecify.annotations.Nullable;

/**
 * Who is asking, as their key established it.
 *
 * @param tenant null for the operator
 * @param actor the key's id, or {@link RecordedEvent#OPERATOR}
 * @param correlation what the caller says of this call, which never decides anything
 */
public record Caller(
        @Nullable String tenant, String actor, @Nullable Correlation correlation) {
    public static final Caller OPERATOR = new Caller(null, RecordedEvent.OPERATOR);

    public Caller(@Nullable String tenant, String actor) {
        this(tenant, actor, null);
    }

    public Caller with(@Nullable Correlation ids) {
        return new Caller(tenant, actor, ids);
    }
}
