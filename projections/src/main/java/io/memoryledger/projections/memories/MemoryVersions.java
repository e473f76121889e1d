package io.memoryledger.projections.memories;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.model.Memory;
import java.time.Instant;
import java.util.List;

/**
 * A memory through its corrections.
 *
 * @param subject in whose name the key reaches it
 * @param ids from the first version to the latest
 */
public record MemoryVersions(String subject, List<String> ids, Memory first, Memory latest) {
    /** The id by which a caller knows it, however often it is corrected. */
    public String id() {
        return first.id();
    }

    public Instant createdAt() {
        return timeOf(first);
    }

    public Instant updatedAt() {
        return timeOf(latest);
    }

    /** When it is said to be from. */
    public static Instant timeOf(Memory version) {
        return requireNonNullElse(version.claimedAt(), version.writtenAt());
    }
}
