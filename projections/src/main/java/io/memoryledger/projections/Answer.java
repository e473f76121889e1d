package io.memoryledger.projections;

import io.memoryledger.api.model.Items;
import java.util.Optional;

/**
 * A query's reply.
 *
 * @param shown present if the reply has users' text in it, with the items whose text that is; the read is then recorded
 * @param <R> the reply
 */
public record Answer<R>(R reply, Optional<Items> shown) {
    public static <R> Answer<R> withoutText(R reply) {
        return new Answer<>(reply, Optional.empty());
    }

    public static <R> Answer<R> showing(R reply, Items items) {
        return new Answer<>(reply, Optional.of(items));
    }

    /** For a reply whose only text is that of these items. With none, there is nothing to record. */
    public static <R> Answer<R> showingIfAny(R reply, Items items) {
        return items.size() == 0 ? withoutText(reply) : showing(reply, items);
    }
}
