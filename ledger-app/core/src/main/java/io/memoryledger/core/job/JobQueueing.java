package io.memoryledger.core.job;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.event.Digest;
import io.memoryledger.api.event.JobEvent;
import io.memoryledger.api.event.Revision;
import io.memoryledger.api.model.JobStatus;
import io.memoryledger.api.model.Kind;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Write;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.content.Hasher;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.state.StoredJob;
import io.memoryledger.core.state.TenantState;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** Queues the messages of one call for the tenant's model. */
public final class JobQueueing {
    private static final int MOST_PENDING = 10_000;

    /** In chars. It leaves room for the answer in a context of 8,000 tokens of English. */
    static final int LONGEST_MESSAGE = 16_000;

    private final CommandContext context;
    private final Set<String> pending = new HashSet<>();
    private final Set<String> queued = new HashSet<>();

    public JobQueueing(CommandContext context) {
        this.context = context;
    }

    /** Whether the model would be given a message of this text. */
    public boolean takes(String text) {
        TenantState state = context.state();
        return state.model().isPresent()
                && state.policy().kinds().contains(Kind.NOTE)
                && text.length() <= LONGEST_MESSAGE
                && state.jobs().pending() + queued.size() < MOST_PENDING;
    }

    /** Drafts a job, unless the message has had one for the same content whose result stands. */
    public void queue(String source, Content.OfCapture content) {
        Digest digest = context.hasher()
                .ofWrite(
                        Hasher.canonical(content.tags(), content.metadata()),
                        Write.quote(source, "").expiring(requireNonNullElse(content.expiresAt(), Instant.EPOCH)));
        boolean retry = jobsOf(source)
                .filter(job -> job.digest().equals(digest))
                .findFirst()
                .filter(this::stands)
                .isPresent();
        if (!retry && queued.add(source)) {
            String id = context.newId("job");
            context.append(
                    content, commitment -> new JobEvent.CaptureQueued(id, new Revision(source, 1), digest, commitment));
            pending.add(source);
        }
    }

    /** Counts a message that an earlier call stored, if it still waits. */
    public void noteKnown(String source) {
        if (jobsOf(source).anyMatch(job -> !job.status().ended())) {
            pending.add(source);
        }
    }

    /** How many of the call's messages wait for the model. */
    public int pending() {
        return pending.size();
    }

    private Stream<StoredJob> jobsOf(String source) {
        return context.state().source(source).stream().flatMap(known -> StoredJob.of(known.revision(1)));
    }

    /** What was retracted or replaced can be said again. */
    private boolean stands(StoredJob job) {
        return job.status() != JobStatus.REFUSED
                && Stream.concat(job.memories().stream(), job.repeats().stream())
                        .map(memory -> memory.status(context.now()))
                        .noneMatch(status -> status == Status.RETRACTED || status == Status.SUPERSEDED);
    }
}
