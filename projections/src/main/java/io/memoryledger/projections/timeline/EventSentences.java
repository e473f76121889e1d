package io.memoryledger.projections.timeline;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.event.ActionEvent.ActionDecided;
import io.memoryledger.api.event.ActionEvent.ActionOutcomeReported;
import io.memoryledger.api.event.ActionEvent.ActionReviewed;
import io.memoryledger.api.event.AuditEvent.ItemsErased;
import io.memoryledger.api.event.AuditEvent.TextAudited;
import io.memoryledger.api.event.CaptureEvent;
import io.memoryledger.api.event.CaptureEvent.MemoriesRecalled;
import io.memoryledger.api.event.CaptureEvent.MemoryRetracted;
import io.memoryledger.api.event.CaptureEvent.MemoryReviewed;
import io.memoryledger.api.event.CaptureEvent.MemoryWritten;
import io.memoryledger.api.event.CaptureEvent.SessionClosed;
import io.memoryledger.api.event.CaptureEvent.SessionOpened;
import io.memoryledger.api.event.CaptureEvent.SourceRead;
import io.memoryledger.api.event.CaptureEvent.SourceRegistered;
import io.memoryledger.api.event.CaptureEvent.WriteRefused;
import io.memoryledger.api.event.Event;
import io.memoryledger.api.event.EventTypes;
import io.memoryledger.api.event.IncidentEvent;
import io.memoryledger.api.model.Outcome;
import io.memoryledger.api.model.Scope;
import io.memoryledger.api.model.Verdict;
import io.memoryledger.projections.reading.PrintableText;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Says what an event means. Every sentence starts with the ledger's own word, and is one line. */
final class EventSentences {

    private final Phrases say;

    EventSentences(Set<String> focus) {
        say = new Phrases(focus);
    }

    String of(Event event) {
        return PrintableText.line(words(event)) + ".";
    }

    private String words(Event event) {
        if (event instanceof CaptureEvent capture) {
            return capture(capture);
        } else if (event instanceof IncidentEvent incident) {
            return IncidentSentences.of(incident, say);
        } else if (event instanceof ActionDecided decided) {
            return decided(decided);
        } else if (event instanceof ActionReviewed review) {
            return "A reviewer " + past(review.verdict()) + " action " + review.action();
        } else if (event instanceof ActionOutcomeReported report) {
            return "The host reported that action " + report.action()
                    + (report.outcome() == Outcome.EXECUTED ? " was executed" : " failed");
        } else if (event instanceof ItemsErased erased) {
            return "An erasure destroyed the text of " + say.items(erased.items());
        } else if (event instanceof TextAudited audited) {
            return "A recorded read (" + audited.call() + ") showed " + say.items(audited.items());
        }
        throw new IllegalArgumentException("no timeline has a " + EventTypes.nameOf(event));
    }

    private String capture(CaptureEvent event) {
        if (event instanceof SourceRegistered registered) {
            return registered(registered);
        } else if (event instanceof SessionOpened opened) {
            return "Session " + opened.session() + " opened for " + opened.subject()
                    + (opened.continues().isEmpty() ? "" : ", continuing " + say.sessions(opened.continues()))
                    + (opened.records().isEmpty() ? "" : ", with the records of " + say.sources(opened.records()));
        } else if (event instanceof SessionClosed closed) {
            return "Session " + closed.session() + " closed";
        } else if (event instanceof SourceRead read) {
            return "Session " + read.session() + " read " + revision(read.source(), read.revision());
        } else if (event instanceof MemoryWritten written) {
            return written(written);
        } else if (event instanceof MemoryRetracted retracted) {
            return "Session " + retracted.session() + " retracted memory " + retracted.memory();
        } else if (event instanceof MemoryReviewed review) {
            boolean widened = review.verdict() == Verdict.APPROVE && review.scope() == Scope.WORKSPACE;
            return "A reviewer " + past(review.verdict()) + " memory " + review.memory()
                    + (widened ? " for the whole workspace" : "");
        } else if (event instanceof MemoriesRecalled recalled) {
            return "Session " + recalled.session() + " recalled " + say.memories(recalled.memories());
        }
        return refused((WriteRefused) event);
    }

    private String registered(SourceRegistered event) {
        return "Source " + event.source()
                + (event.revision() == 1 ? " was registered" : " got revision " + event.revision())
                + (event.channel() == null ? "" : " through the channel " + event.channel())
                + (event.producedBy() == null ? "" : ", as output of session " + event.producedBy())
                + (event.superseded().isEmpty() ? "" : ", superseding " + say.memories(event.superseded()));
    }

    private String written(MemoryWritten event) {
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

    private static String revision(String source, int number) {
        return (number == 1 ? "" : "revision " + number + " of ") + "source " + source;
    }

    private static String past(Verdict verdict) {
        return verdict == Verdict.APPROVE ? "approved" : "rejected";
    }
}
