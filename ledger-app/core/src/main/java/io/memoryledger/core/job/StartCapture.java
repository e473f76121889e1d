package io.memoryledger.core.job;

import io.memoryledger.api.Call;
import org.jspecify.annotations.Nullable;

/**
 * Sent by a node to take a job that is due. No client can send it.
 *
 * @param alone whether no other node shares the database, so that nobody holds a lease that this node does not know of
 */
public record StartCapture(String job, JobTiming timing, boolean alone) implements Call<StartCapture.Taken> {
    /** There is no task if the job has ended, or must pause, without the model being asked. */
    public record Taken(@Nullable CaptureTask task) {}
}
