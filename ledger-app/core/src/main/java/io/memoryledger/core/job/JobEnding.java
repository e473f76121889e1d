package io.memoryledger.core.job;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.event.CaptureEvent;
import io.memoryledger.api.event.Digest;
import io.memoryledger.api.event.IncidentEvent;
import io.memoryledger.api.event.ItemRefs;
import io.memoryledger.api.event.JobEvent;
import io.memoryledger.api.model.JobReason;
import io.memoryledger.api.model.JobStatus;
import io.memoryledger.api.model.Kind;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Suspendable;
import io.memoryledger.api.model.Write;
import io.memoryledger.core.capture.Quote;
import io.memoryledger.core.capture.QuoteExtractor;
import io.memoryledger.core.content.MemoryLabels;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.StoredJob;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.twins.Twins;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The three ways in which a job ends: with the model's notes, with quotes, or with nothing. */
final class JobEnding {
    private final CommandContext context;
    private final TenantState state;
    private final StoredJob job;
    private final SourceRevision source;
    private final Optional<JobMessage> message;

    JobEnding(CommandContext context, StoredJob job) {
        this.context = context;
        this.job = job;
        state = context.state();
        source = job.source();
        message = JobMessage.of(job, context.contents());
    }

    static boolean hasQuarantinedSentence(CommandContext context, String text) {
        return QuoteExtractor.extract(text).stream().anyMatch(quote -> isQuarantined(context, quote.text()));
    }

    JobMessage message() {
        return message.orElseThrow();
    }

    /** Ends the job if, as things stand now, the model may not see its message or have its notes stored. */
    Optional<JobStatus> withoutModel() {
        return refusal()
                .map(reason -> end(JobStatus.REFUSED, reason, List.of(), List.of()))
                .or(() -> reasonForQuotes().map(this::withQuotes));
    }

    JobStatus withQuotes(JobReason reason) {
        if (!state.policy().kinds().contains(Kind.QUOTE)) {
            return end(JobStatus.REFUSED, reason, List.of(), List.of());
        }
        DerivingSession session = new DerivingSession(context, job.subject(), List.of(source), List.of());
        Set<Digest> drafted = new HashSet<>();
        for (Quote quote : QuoteExtractor.extract(message().content().text())) {
            Write write = message().expiring(Write.quote(source.id(), quote.text()));
            Digest digest = message().digestOf(write, context.hasher());
            if (drafted.add(digest)
                    && !isStored(digest)
                    && !isQuarantined(context, quote.text())
                    && !removedMeanwhile(quote.text())) {
                session.write(write, message().memory(quote.text(), quote.start(), quote.end()), digest);
            }
        }
        List<String> made = session.close();
        state.incidents().stream()
                .filter(incident -> !made.isEmpty() && incident.holds(source.ordinal()))
                .forEach(incident ->
                        context.append(new IncidentEvent.ItemsSuspected(incident.id(), new ItemRefs(made, List.of()))));
        return end(JobStatus.QUOTED, reason, made, List.of());
    }

    JobStatus withNotes(List<ProposedNote> notes) {
        List<SourceRevision> read =
                Stream.concat(Stream.of(source), job.earlier().stream()).toList();
        DerivingSession session = new DerivingSession(context, job.subject(), read, List.of());
        Reconciling reconciling = new Reconciling(context, message());
        Set<Digest> texts = new HashSet<>();
        Set<String> repeats = new LinkedHashSet<>();
        for (ProposedNote note : notes) {
            if (!texts.add(context.hasher().ofText(note.text()))
                    || isQuarantined(context, note.text())
                    || removedMeanwhile(note.text())) {
                continue;
            }
            reconciling
                    .sameAs(note)
                    .ifPresentOrElse(
                            same -> repeats.add(same.id()),
                            () -> write(session, note.text(), reconciling.replacedBy(note)));
        }
        return end(JobStatus.DONE, notes.isEmpty() ? JobReason.NO_NOTES : null, session.close(), List.copyOf(repeats));
    }

    /** {@code replaced} is the memory that the model chose, and then its twins. */
    private void write(DerivingSession session, String text, List<String> replaced) {
        Write write =
                message().expiring(Write.note(text).from(source.id()).madeBy(DerivingSession.transformOf(job.model())));
        if (!replaced.isEmpty()) {
            write = write.superseding(replaced.get(0));
        }
        String id = session.write(
                write,
                message().memory(text, 0, message().asked().passage().end()),
                message().digestOf(write, context.hasher()));
        if (replaced.size() > 1) {
            context.append(new CaptureEvent.TwinsSuperseded(id, List.copyOf(replaced.subList(1, replaced.size()))));
        }
    }

    private Optional<JobReason> refusal() {
        if (message.isEmpty()) {
            return Optional.of(JobReason.ERASED);
        } else if (source.quarantined()) {
            return Optional.of(JobReason.QUARANTINED);
        } else if (state.suspended(Suspendable.WRITER).containsKey(job.writer())
                || state.suspended(Suspendable.CHANNEL).containsKey(requireNonNull(source.channel()))) {
            return Optional.of(JobReason.SUSPENDED);
        }
        boolean captured = state.policy()
                .capture()
                .roles()
                .contains(message().asked().passage().role());
        return captured ? Optional.empty() : Optional.of(JobReason.POLICY);
    }

    private Optional<JobReason> reasonForQuotes() {
        if (source.withheld()
                || hasQuarantinedSentence(context, message().content().text())) {
            return Optional.of(JobReason.WITHHELD);
        } else if (state.model().isEmpty()) {
            return Optional.of(JobReason.NO_MODEL);
        }
        return state.policy().kinds().contains(Kind.NOTE) ? Optional.empty() : Optional.of(JobReason.POLICY);
    }

    /** Had the model answered at once, that retraction or erasure would have taken this memory as a twin. */
    private boolean removedMeanwhile(String text) {
        Digest normal = context.hasher().ofText(text);
        List<String> spaces = MemoryLabels.spaces(message().asked().tags());
        return state.pastErasures().erasedAfter(context.hasher().ofErasedNote(job.subject(), normal), job.sequence())
                || new Twins(context)
                        .withText(normal, job.subject()).stream()
                                .filter(twin -> twin.subject().equals(job.subject()))
                                .filter(twin -> twin.changesInForce().stream()
                                        .anyMatch(change -> change.isRetraction()
                                                && change.ref().sequence() > job.sequence()))
                                .flatMap(twin -> context.contents().of(twin).stream())
                                .anyMatch(content ->
                                        MemoryLabels.spaces(content.tags()).equals(spaces));
    }

    private boolean isStored(Digest digest) {
        return state.writtenAs(digest)
                .map(memory -> memory.status(context.now()))
                .anyMatch(status -> status != Status.RETRACTED && status != Status.SUPERSEDED);
    }

    private static boolean isQuarantined(CommandContext context, String text) {
        Digest fingerprint = context.hasher().fingerprint(text);
        return fingerprint != null && context.state().isQuarantinedText(fingerprint);
    }

    private JobStatus end(JobStatus status, @Nullable JobReason reason, List<String> made, List<String> repeats) {
        context.append(new JobEvent.CaptureEnded(job.id(), status, reason, made, repeats));
        return status;
    }
}
