package io.memoryledger.core.state;

import io.memoryledger.api.event.Digest;
import io.memoryledger.api.model.JobReason;
import io.memoryledger.api.model.JobStatus;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A job in which the tenant's model captures one message. */
public record StoredJob(TenantState state, int row) {
    static final EnumCode<JobStatus> STATUSES = new EnumCode<>(JobStatus.class);
    static final EnumCode<JobReason> REASONS = new EnumCode<>(JobReason.class);

    /** Rows run from 1 to this. */
    public static int count(TenantState state) {
        return state.tables.jobs.ids.size();
    }

    public static Optional<StoredJob> find(TenantState state, String id) {
        return Optional.of(new StoredJob(state, state.tables.jobs.ids.find(id))).filter(job -> job.row != 0);
    }

    /** The jobs for a message, newest first. */
    public static Stream<StoredJob> of(Item item) {
        return item.state()
                .tables
                .jobs
                .byItem
                .newestFirst(item.ordinal())
                .mapToObj(row -> new StoredJob(item.state(), row));
    }

    /** Each subject's oldest open job, starting with the subject whose turn it is. */
    public static Stream<StoredJob> firstInQueues(TenantState state) {
        return state.jobs().subjects.stream().map(label -> new StoredJob(state, state.tables.jobs.first.get(label)));
    }

    public String id() {
        return table().ids.name(row);
    }

    public SourceRevision source() {
        return (SourceRevision) state.item(table().item.get(row));
    }

    public String subject() {
        return state.tables.labels.name(subjectLabel());
    }

    /** Of the event that queued it, beside which its content is stored. */
    public long sequence() {
        return table().sequence.get(row);
    }

    /** The id of the key that asked for it. */
    public String writer() {
        return state.tables.labels.name(table().writer.get(row));
    }

    public Digest digest() {
        return new Digest(table().digest.get(row));
    }

    public JobStatus status() {
        return STATUSES.read(table().status.get(row));
    }

    public Optional<JobReason> reason() {
        return REASONS.readIfSet(table().reason.get(row));
    }

    public int attempts() {
        return table().attempts.get(row);
    }

    /** The one that its last attempt asked. */
    public String model() {
        return state.tables.labels.name(table().model.get(row));
    }

    /** When its pause ends, or while it runs its lease. */
    public Instant dueAt() {
        return Instant.ofEpochMilli(table().dueAt.get(row));
    }

    /** The other messages that its last attempt showed to the model, oldest first. */
    public List<SourceRevision> earlier() {
        return table().earlier
                .newestFirst(row)
                .limit(table().earlierCount.get(row))
                .sorted()
                .mapToObj(ordinal -> (SourceRevision) state.item(ordinal))
                .toList();
    }

    public List<StoredMemory> memories() {
        return table().memories.oldestFirst(row, memory -> new StoredMemory(state, memory));
    }

    public List<StoredMemory> repeats() {
        return table().repeats.oldestFirst(row, memory -> new StoredMemory(state, memory));
    }

    public boolean firstInQueue() {
        return table().first.get(subjectLabel()) == row;
    }

    /** How many attempts in its subject's queue have failed since one last worked, or since the queue was empty. */
    public int failuresInRow() {
        return table().failuresInRow.get(subjectLabel());
    }

    int subjectLabel() {
        return state.tables.sources.subject.get(source().source().row());
    }

    private JobTable table() {
        return state.tables.jobs;
    }
}
