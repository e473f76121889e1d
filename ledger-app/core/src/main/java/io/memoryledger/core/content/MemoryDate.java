package io.memoryledger.core.content;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The time that counts for a memory in ranking and in filters. */
public final class MemoryDate {
    private MemoryDate() {}

    /** A claim can make a memory older and never newer, so no writer can make its own outlast what comes later. */
    public static Instant of(Instant writtenAt, @Nullable Instant claimedAt) {
        return claimedAt != null && claimedAt.isBefore(writtenAt) ? claimedAt : writtenAt;
    }
}
