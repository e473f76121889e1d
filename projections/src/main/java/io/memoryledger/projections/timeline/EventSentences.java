package io.memoryledger.projections.timeline;

import static io.memoryledger.core.state.EventCases.answer;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.event.AccessEvent;
import io.memoryledger.api.event.ActionEvent.ActionDecided;
import io.memoryledger.api.event.ActionEvent.ActionOutcomeReported;
import io.memoryledger.api.event.ActionEvent.ActionReviewed;
import io.memoryledger.api.event.AuditEvent;
import io.memoryledger.api.event.AuditEvent.ItemsErased;
import io.memoryledger.api.event.AuditEvent.LedgerRestored;
import io.memoryledger.api.event.AuditEvent.TextAudited;
import io.memoryledger.api.event.CaptureEvent.MemoriesRecalled;
import io.memoryledger.api.event.CaptureEvent.MemoryRetracted;
import io.memoryledger.api.event.CaptureEvent.MemoryReviewed;
import io.memoryledger.api.event.CaptureEvent.MemoryWritten;
import io.memoryledger.api.event.CaptureEvent.SessionClosed;
import io.memoryledger.api.event.CaptureEvent.SessionOpened;
import io.memoryledger.api.event.CaptureEvent.SourceRead;
import io.memoryledger.api.event.CaptureEvent.SourceRegistered;
import io.memoryledger.api.event.CaptureEvent.TwinsSuperseded;
import io.memoryledger.api.event.CaptureEvent.WriteRefused;
import io.memoryledger.api.event.ConversationEvent.ContextPlaced;
import io.memoryledger.api.event.ConversationEvent.ConversationContinued;
import io.memoryledger.api.event.ConversationEvent.ConversationStarted;
import io.memoryledger.api.event.ConversationEvent.ItemsSeen;
import io.memoryledger.api.event.ConversationEvent.MessageAdded;
import io.memoryledger.api.event.Event;
import io.memoryledger.api.event.EventTypes;
import io.memoryledger.api.event.IncidentEvent;
import io.memoryledger.api.event.JobEvent;
import io.memoryledger.api.event.LeadEvent.LeadQuarantined;
import io.memoryledger.api.event.LeadEvent.LeadRaised;
import io.memoryledger.api.event.LeadEvent.LeadRepeated;
import io.memoryledger.api.event.Revision;
import io.memoryledger.api.model.Outcome;
import io.memoryledger.api.model.Scope;
import io.memoryledger.api.model.Verdict;
import io.memoryledger.core.state.EventCases;
import io.memoryledger.projections.reading.PrintableText;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Says what an event means. Every sentence starts with the ledger's own word, and is one line. */
final class EventSentences {
    private static final EventCases<Phrases, String> WORDS = new EventCases<>(
            Event.class,
            answer(SourceRegistered.class, EventSentences::registered),
            answer(SessionOpened.class, EventSentences::opened),
            answer(SessionClosed.class, event -> "Session " + event.session() + " closed"),
            answer(
                    SourceRead.class,
                    event -> "Session " + event.session() + " read " + revision(event.source(), event.revision())),
            answer(MemoryWritten.class, EventSentences::written),
            answer(
                    MemoryRetracted.class,
                    event -> "Session " + event.session() + " retracted memory " + event.memory()),
            answer(
                    TwinsSuperseded.class,
                    (say, event) -> "Memory " + event.memory() + " also superseded " + say.memories(event.superseded())
                            + ", of the same text"),
            answer(MemoryReviewed.class, EventSentences::reviewed),
            answer(
                    MemoriesRecalled.class,
                    (say, event) -> "Session " + event.session() + " recalled " + say.memories(event.memories())),
            answer(
                    ConversationStarted.class,
                    event -> "Session " + event.session() + " carries "
                            + (event.commitment() == null ? "the standing" : "a named") + " conversation"),
            answer(
                    MessageAdded.class,
                    event -> "Session " + event.session() + " took in source " + event.source() + " as the "
                            + event.role().wire() + "'s message"),
            answer(
                    ContextPlaced.class,
                    event -> "Session " + event.session() + " carries what a model was given"
                            + (event.last() == null ? "" : ", up to source " + event.last())),
            answer(
                    ConversationContinued.class,
                    event -> "Session " + event.session() + " continued session " + event.from()),
            answer(
                    ItemsSeen.class,
                    (say, event) -> "Session " + event.session() + " came to see " + say.items(event.items())),
            answer(
                    JobEvent.CaptureQueued.class,
                    event -> "Job " + event.job() + " was queued to capture source "
                            + event.source().source()),
            answer(JobEvent.CaptureStarted.class, event -> "Job " + event.job() + " asked the model " + event.model()),
            answer(
                    JobEvent.CaptureFailed.class,
                    event -> "Job " + event.job() + " failed: " + Phrases.spoken(event.reason())),
            answer(
                    JobEvent.CaptureEnded.class,
                    (say, event) -> "Job " + event.job() + " ended as "
                            + event.status().wire() + ", with " + say.memories(event.memories())),
            answer(WriteRefused.class, EventSentences::refused),
            answer(ActionDecided.class, EventSentences::decided),
            answer(ActionReviewed.class, event -> "A reviewer " + past(event.verdict()) + " action " + event.action()),
            answer(ActionOutcomeReported.class, EventSentences::reported),
            answer(LeadRaised.class, EventSentences::raised),
            answer(
                    LeadRepeated.class,
                    (say, event) -> "Lead " + event.lead() + " came up again"
                            + (event.action() == null ? "" : ", from action " + event.action())
                            + (event.memories().isEmpty() ? "" : ", through " + say.memories(event.memories()))),
            answer(
                    LeadQuarantined.class,
                    event -> "The policy opened incident " + event.incident() + " for lead " + event.lead()),
            answer(IncidentEvent.class, IncidentSentences::of),
            answer(ItemsErased.class, (say, event) -> "An erasure destroyed the text of " + say.items(event.items())),
            answer(
                    TextAudited.class,
                    (say, event) -> "A recorded read (" + event.call() + ") showed " + say.items(event.items())),
            answer(
                    AuditEvent.SubjectReadmitted.class,
                    (say, event) ->
                            "The subject came back, which lifted the tombstone of " + say.sources(event.sources())),
            answer(AccessEvent.class, EventSentences::inNoTimeline),
            answer(AuditEvent.SubjectNamed.class, EventSentences::inNoTimeline),
            answer(AuditEvent.SubjectLinked.class, EventSentences::inNoTimeline),
            answer(LedgerRestored.class, EventSentences::inNoTimeline));

    private final Phrases say;

    EventSentences(Set<String> focus) {
        say = new Phrases(focus);
    }

    String of(Event event) {
        return PrintableText.line(WORDS.apply(say, event)) + ".";
    }

    private static String inNoTimeline(Event event) {
        throw new IllegalArgumentException("no timeline has a " + EventTypes.nameOf(event));
    }

    private static String opened(Phrases say, SessionOpened event) {
        return "Session " + event.session() + " opened for " + event.subject()
                + (event.continues().isEmpty() ? "" : ", continuing " + say.sessions(event.continues()))
                + (event.records().isEmpty() ? "" : ", with the records of " + say.sources(event.records()));
    }

    private static String reviewed(MemoryReviewed event) {
        boolean widened = event.verdict() == Verdict.APPROVE && event.scope() == Scope.WORKSPACE;
        return "A reviewer " + past(event.verdict()) + " memory " + event.memory()
                + (widened ? " for the whole workspace" : "");
    }

    private static String reported(ActionOutcomeReported event) {
        return "The host reported that action " + event.action()
                + (event.outcome() == Outcome.EXECUTED ? " was executed" : " failed");
    }

    private static String registered(Phrases say, SourceRegistered event) {
        return "Source " + event.source()
                + (event.revision() == 1 ? " was registered" : " got revision " + event.revision())
                + (event.channel() == null ? "" : " through the channel " + event.channel())
                + (event.producedBy() == null ? "" : ", as output of session " + event.producedBy())
                + (event.superseded().isEmpty() ? "" : ", superseding " + say.memories(event.superseded()));
    }

    private static String written(Phrases say, MemoryWritten event) {
        List<String> origins = new ArrayList<>();
        if (event.source() != null) {
            origins.add(revision(event.source().source(), event.source().revision()));
        }
        if (!event.parents().isEmpty()) {
            origins.add(say.memories(event.parents()));
        }
        return "Session " + event.session() + " wrote " + event.kind().wire() + " " + event.memory()
                + (origins.isEmpty() ? "" : " from " + Phrases.joined(origins))
                + (event.copyOf().isEmpty() ? "" : ", a copy of " + say.memories(event.copyOf()))
                + (event.supersedes() == null ? "" : ", to supersede " + event.supersedes())
                + (event.pending() ? ", pending review" : "");
    }

    private static String refused(WriteRefused event) {
        boolean reingestion =
                event.code() == RefusalCode.SOURCE_TOMBSTONED && event.source() != null && event.session() == null;
        return (reingestion
                        ? "An attempt to take in source " + event.source() + " was blocked"
                        : "A write" + (event.session() == null ? "" : " by session " + event.session())
                                + (event.source() == null ? "" : " with source " + event.source()) + " was refused")
                + ": " + Phrases.spoken(event.code());
    }

    private static String decided(ActionDecided event) {
        String answer =
                switch (event.decision()) {
                    case ALLOW -> event.repeat() ? "allowed it again" : "allowed it";
                    case DENY -> "denied it";
                    case NEEDS_APPROVAL -> "held it for approval";
                };
        return "Session " + event.session() + " proposed " + event.name() + " (" + event.action() + "), and the gate "
                + answer + (event.reason() == null ? "" : ": " + Phrases.spoken(event.reason()));
    }

    private static String raised(Phrases say, LeadRaised event) {
        Revision source = event.source();
        return "Lead " + event.lead()
                + (event.action() == null
                        ? " of incident " + event.incident() + " points"
                        : " traces action " + event.action())
                + (source == null
                        ? " to " + say.memories(event.memories())
                        : " to " + revision(source.source(), source.revision())
                                + (event.memories().isEmpty() ? "" : ", through " + say.memories(event.memories())));
    }

    private static String revision(String source, int number) {
        return (number == 1 ? "" : "revision " + number + " of ") + "source " + source;
    }

    private static String past(Verdict verdict) {
        return verdict == Verdict.APPROVE ? "approved" : "rejected";
    }
}
