package io.memoryledger.core.job;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.event.JobEvent;
import io.memoryledger.api.model.JobReason;
import io.memoryledger.api.model.JobStatus;
import io.memoryledger.api.model.Suspendable;
import io.memoryledger.core.access.Suspensions;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.StoredJob;
import io.memoryledger.core.state.TenantState;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Taking, failing and finishing capture jobs. A subject's jobs run one at a time, in the order of their messages. */
public final class CaptureJobs {
    /** From then on each of the subject's jobs gets one attempt, so that an outage does not build a long queue. */
    private static final int MOST_FAILURES_IN_ROW = 5;

    /** If the endpoint asks for more, messages are quoted meanwhile. */
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(5);

    private static final Duration LONGEST_RETRY_AFTER = Duration.ofHours(1);

    private CaptureJobs() {}

    /** The jobs that a node can take now, in the order of their turns. */
    public static Stream<StoredJob> due(TenantState state, Instant now, boolean alone) {
        return StoredJob.firstInQueues(state).filter(job -> isDue(job, now, alone));
    }

    public static Acceptance<StartCapture.Taken> start(CommandContext context, StartCapture command) {
        StoredJob job = StoredJob.find(context.state(), command.job())
                .filter(known -> known.firstInQueue() && isDue(known, context.now(), command.alone()))
                .orElseThrow(() -> RefusalCode.CONFLICT.because("the job is not due"));
        JobEnding ending = new JobEnding(context, job);
        if (ending.withoutModel().isPresent()) {
            return Acceptance.of(new StartCapture.Taken(null));
        }
        if (job.status() == JobStatus.RUNNING) {
            fail(context, job, ending, JobReason.INTERRUPTED, command.timing(), null);
            return Acceptance.of(new StartCapture.Taken(null));
        }
        if (context.now().isBefore(context.state().jobs().pausedUntil())) {
            ending.withQuotes(JobReason.RATE_LIMITED);
            return Acceptance.of(new StartCapture.Taken(null));
        }
        return Acceptance.of(new StartCapture.Taken(begin(context, job, ending.message(), command.timing())));
    }

    public static Acceptance<JobStatus> fail(CommandContext context, FailCapture command) {
        StoredJob job = running(context, command.job(), command.attempt());
        JobEnding ending = new JobEnding(context, job);
        return Acceptance.of(ending.withoutModel()
                .orElseGet(() -> fail(context, job, ending, command.reason(), command.timing(), command.retryAfter())));
    }

    public static Acceptance<JobStatus> finish(CommandContext context, FinishCapture command) {
        StoredJob job = running(context, command.job(), command.attempt());
        JobEnding ending = new JobEnding(context, job);
        return Acceptance.of(ending.withoutModel()
                .orElseGet(() -> job.earlier().stream().allMatch(source -> EarlierMessages.fit(context, source))
                        ? ending.withNotes(command.notes())
                        : fail(context, job, ending, JobReason.CONTEXT_CHANGED, command.timing(), null)));
    }

    private static boolean isDue(StoredJob job, Instant now, boolean alone) {
        Instant pausedUntil = job.state().jobs().pausedUntil();
        return job.state().suspended(Suspendable.TENANT).isEmpty()
                && (!now.isBefore(pausedUntil) || isTooLate(pausedUntil, now))
                && (!now.isBefore(job.dueAt()) || (alone && job.status() == JobStatus.RUNNING));
    }

    private static boolean isTooLate(Instant retryAt, Instant now) {
        return retryAt.isAfter(now.plus(LONGEST_WAIT));
    }

    private static CaptureTask begin(CommandContext context, StoredJob job, JobMessage message, JobTiming timing) {
        String model = context.state().model().orElseThrow().name();
        List<SourceRevision> earlier = EarlierMessages.of(context, message);
        context.append(new JobEvent.CaptureStarted(
                job.id(),
                model,
                earlier.stream().map(SourceRevision::ref).toList(),
                context.now().plus(timing.lease())));
        return new CaptureTask(
                job.attempts() + 1,
                model,
                message.asked().passage().speaker(),
                message.saidAt(),
                message.content().text(),
                earlier.stream()
                        .map(source ->
                                context.contents().of(source).orElseThrow().text())
                        .toList());
    }

    /** Only the attempt that has the job may store its result, so a node that was too slow adds nothing. */
    private static StoredJob running(CommandContext context, String id, int attempt) {
        Suspensions.refuseIfSuspended(
                context.state(), Suspendable.TENANT, context.state().tenant());
        return StoredJob.find(context.state(), id)
                .filter(job -> job.status() == JobStatus.RUNNING && job.attempts() == attempt)
                .orElseThrow(() -> RefusalCode.CONFLICT.because("this attempt no longer has the job"));
    }

    private static JobStatus fail(
            CommandContext context,
            StoredJob job,
            JobEnding ending,
            JobReason reason,
            JobTiming timing,
            @Nullable Duration retryAfter) {
        int before = Math.min(job.failuresInRow(), MOST_FAILURES_IN_ROW - 1);
        Duration pause = retryAfter == null
                ? timing.firstPause().multipliedBy(1L << (2 * before))
                : Collections.min(
                        List.of(Collections.max(List.of(retryAfter, timing.firstPause())), LONGEST_RETRY_AFTER));
        Instant retryAt = context.now().plus(pause);
        context.append(new JobEvent.CaptureFailed(job.id(), reason, retryAt, retryAfter != null));
        boolean again = reason.passes() && before + 1 < MOST_FAILURES_IN_ROW && !isTooLate(retryAt, context.now());
        return again ? JobStatus.WAITING : ending.withQuotes(reason);
    }
}
