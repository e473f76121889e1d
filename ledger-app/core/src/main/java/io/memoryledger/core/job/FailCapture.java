package io.memoryledger.core.job;

import io.memoryledger.api.Call;
import io.memoryledger.api.model.JobReason;
import io.memoryledger.api.model.JobStatus;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Sent by the node whose attempt failed. No client can send it.
 *
 * @param retryAfter what the endpoint asked for
 */
public record FailCapture(
        String job,
        int attempt,
        JobReason reason,
        JobTiming timing,
        @Nullable Duration retryAfter) implements Call<JobStatus> {}
