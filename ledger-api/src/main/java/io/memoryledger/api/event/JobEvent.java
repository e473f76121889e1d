package io.memoryledger.api.event;

import io.memoryledger.api.model.JobReason;
import io.memoryledger.api.model.JobStatus;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The steps of a job in which the tenant's model captures one message. */
public sealed interface JobEvent extends Event {
    String job();

    /**
     * The content is what each of its memories will carry beside its text.
     *
     * @param digest of that content, by which a retry is known
     */
    record CaptureQueued(
            String job,
            Revision source,
            Digest digest,
            @Override String commitment) implements JobEvent {}

    /**
     * One node has the job until that time, and shows the message to the model.
     *
     * @param earlier the messages that it shows too
     */
    record CaptureStarted(String job, String model, List<Revision> earlier, Instant until) implements JobEvent {}

    /** With {@code pausesTenant}, the endpoint named the time, and none of the tenant's jobs calls it before. */
    record CaptureFailed(String job, JobReason reason, Instant retryAt, boolean pausesTenant) implements JobEvent {}

    /** It follows the events of the memories that it lists. {@code repeats} are older ones that say the same. */
    record CaptureEnded(
            String job, JobStatus status, @Nullable JobReason reason, List<String> memories, List<String> repeats)
            implements JobEvent {}
}
