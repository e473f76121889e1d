package io.memoryledger.core.job;

import io.memoryledger.api.Call;
import io.memoryledger.api.model.JobStatus;
import java.util.List;

/** Sent by the node whose attempt got the model's notes. No client can send it. */
public record FinishCapture(String job, int attempt, List<ProposedNote> notes, JobTiming timing)
        implements Call<JobStatus> {}
