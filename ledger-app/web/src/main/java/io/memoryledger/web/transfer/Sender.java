package io.memoryledger.web.transfer;

import io.memoryledger.engine.node.Caller;
import org.jspecify.annotations.Nullable;

/** Whose share a connection counts against: a tenant's, the operator's, or the one share of all who show no live key. */
public record Sender(boolean hasKey, @Nullable String tenant) {
    public static final Sender UNKNOWN = new Sender(false, null);

    public static Sender of(Caller caller) {
        return new Sender(true, caller.tenant());
    }
}
