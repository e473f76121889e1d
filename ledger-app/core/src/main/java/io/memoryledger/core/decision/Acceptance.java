package io.memoryledger.core.decision;

import java.util.function.Supplier;

/**
 * A rule's acceptance of a command.
 *
 * @param reply asked for once the rule's events are folded; it must not fail, so it reads no content
 * @param <R> the reply
 */
public record Acceptance<R>(Supplier<R> reply, boolean created) {
    public static <R> Acceptance<R> of(R reply) {
        return new Acceptance<>(() -> reply, false);
    }

    public static <R> Acceptance<R> created(R reply) {
        return new Acceptance<>(() -> reply, true);
    }
}
