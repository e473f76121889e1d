package io.memoryledger.api.model;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The capture of one message by the tenant's model.
 *
 * @param reason of the last failure, or of its ending without notes
 * @param retryAt the earliest time of its next attempt, if it waits after a failure
 * @param memories those that it made
 * @param repeats older memories that say the same as the message, and so were not made again
 */
public record CaptureJob(
        String id,
        String source,
        JobStatus status,
        int attempts,
        @Nullable JobReason reason,
        @Nullable Instant retryAt,
        List<String> memories,
        List<String> repeats) {}
