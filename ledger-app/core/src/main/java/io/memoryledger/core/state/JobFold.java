package io.memoryledger.core.state;

import static io.memoryledger.core.state.EventCases.on;

import io.memoryledger.api.event.JobEvent;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.event.Revision;
import io.memoryledger.api.model.JobStatus;

/** Folds capture jobs and their queues. */
record JobFold(TenantState state, JobTable jobs, RecordedEvent recorded, int row) {
    private static final EventCases<JobFold, Void> CASES = new EventCases<>(
            JobEvent.class,
            on(JobEvent.CaptureQueued.class, JobFold::queue),
            on(JobEvent.CaptureStarted.class, JobFold::start),
            on(JobEvent.CaptureFailed.class, JobFold::fail),
            on(JobEvent.CaptureEnded.class, JobFold::end));

    static void apply(TenantState state, RecordedEvent recorded, JobEvent event) {
        JobTable jobs = state.tables.jobs;
        CASES.apply(new JobFold(state, jobs, recorded, jobs.ids.intern(event.job())), event);
    }

    private void queue(JobEvent.CaptureQueued event) {
        int item = ordinalOf(event.source());
        jobs.item.set(row, item);
        jobs.byItem.add(item, row);
        jobs.sequence.set(row, Math.toIntExact(recorded.sequence()));
        jobs.writer.set(row, state.tables.labels.intern(recorded.actor()));
        jobs.digest.set(row, event.digest().bits());
        setStatus(JobStatus.WAITING);
        noteCaptured(true);
        int subject = subject();
        if (state.jobs().subjects.add(subject)) {
            jobs.first.set(subject, row);
        } else {
            jobs.next.set(jobs.last.get(subject), row);
        }
        jobs.last.set(subject, row);
        state.jobs().pending++;
    }

    private void start(JobEvent.CaptureStarted event) {
        setStatus(JobStatus.RUNNING);
        jobs.attempts.add(row, 1);
        jobs.model.set(row, state.tables.labels.intern(event.model()));
        jobs.dueAt.set(row, event.until().toEpochMilli());
        event.earlier().forEach(shown -> jobs.earlier.add(row, ordinalOf(shown)));
        jobs.earlierCount.set(row, event.earlier().size());
    }

    private void fail(JobEvent.CaptureFailed event) {
        setStatus(JobStatus.WAITING);
        jobs.reason.set(row, StoredJob.REASONS.of(event.reason()));
        jobs.dueAt.set(row, event.retryAt().toEpochMilli());
        jobs.failuresInRow.add(subject(), 1);
        if (event.pausesTenant() && event.retryAt().isAfter(state.jobs().pausedUntil)) {
            state.jobs().pausedUntil = event.retryAt();
        }
    }

    private void end(JobEvent.CaptureEnded event) {
        setStatus(event.status());
        jobs.reason.set(row, StoredJob.REASONS.of(event.reason()));
        event.repeats().forEach(id -> jobs.repeats.add(row, rowOfMemory(id)));
        for (String id : event.memories()) {
            int memory = rowOfMemory(id);
            jobs.memories.add(row, memory);
            state.tables.conversations.writer.set(memory, jobs.writer.get(row));
            state.tables.conversations.memoriesByWriter.add(jobs.writer.get(row), memory);
        }
        if (event.status() == JobStatus.REFUSED) {
            noteCaptured(false);
        }
        leaveQueue(event.status() == JobStatus.DONE);
    }

    /** The subject goes to the back, so that one long queue keeps no other waiting. */
    private void leaveQueue(boolean modelWorked) {
        int subject = subject();
        jobs.first.set(subject, jobs.next.get(row));
        state.jobs().pending--;
        state.jobs().subjects.remove(subject);
        if (jobs.next.isSet(row)) {
            state.jobs().subjects.add(subject);
        }
        if (modelWorked || !jobs.next.isSet(row)) {
            jobs.failuresInRow.set(subject, 0);
        }
    }

    private void noteCaptured(boolean captured) {
        ConversationTables.MessageTable messages = state.tables.conversations.messages;
        messages.captured.set(messages.ofItem.get(jobs.item.get(row)), captured);
    }

    private void setStatus(JobStatus status) {
        jobs.status.set(row, StoredJob.STATUSES.of(status));
    }

    private int subject() {
        return new StoredJob(state, row).subjectLabel();
    }

    private int rowOfMemory(String id) {
        return state.memory(id).orElseThrow().row();
    }

    private int ordinalOf(Revision ref) {
        return state.source(ref.source()).orElseThrow().revision(ref.revision()).ordinal();
    }
}
