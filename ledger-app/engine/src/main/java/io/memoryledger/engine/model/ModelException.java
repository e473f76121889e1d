package io.memoryledger.engine.model;

import io.memoryledger.api.model.JobReason;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The model gave no usable answer. The message never quotes a reply, which may echo users' text. */
final class ModelException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final JobReason reason;
    private final @Nullable Duration retryAfter;

    ModelException(JobReason reason) {
        this(reason, reason.wire(), null);
    }

    ModelException(JobReason reason, String message, @Nullable Duration retryAfter) {
        super(message);
        this.reason = reason;
        this.retryAfter = retryAfter;
    }

    JobReason reason() {
        return reason;
    }

    @Nullable
    Duration retryAfter() {
        return retryAfter;
    }
}
