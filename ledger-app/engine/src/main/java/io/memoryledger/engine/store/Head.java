package io.memoryledger.engine.store;

import io.memoryledger.api.proof.Hash;
import org.jspecify.annotations.Nullable;

/**
 * The end of a tenant's log.
 *
 * @param hash of its last leaf, or null while it is empty
 */
public record Head(long size, @Nullable Hash hash) {
    public static final Head EMPTY = new Head(0, null);

    /** The head once this event follows. */
    public Head after(StoredEvent event) {
        return new Head(size + 1, event.hash());
    }

    /** What the next leaf names as its predecessor. */
    public @Nullable String previous() {
        return hash == null ? null : hash.base64();
    }
}
