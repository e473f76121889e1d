package io.memoryledger.projections.recall;

import static io.memoryledger.core.state.EventCases.always;

import io.memoryledger.api.event.AccessEvent;
import io.memoryledger.api.event.ActionEvent;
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
import io.memoryledger.api.event.ConversationEvent;
import io.memoryledger.api.event.Event;
import io.memoryledger.api.event.IncidentEvent;
import io.memoryledger.api.event.JobEvent;
import io.memoryledger.api.event.LeadEvent;
import io.memoryledger.core.state.EventCases;

/** What following an event does to the index. A memory's status is not indexed, so most events do nothing. */
enum IndexEffect {
    ADDS,
    REMOVES,
    NONE;

    private static final EventCases<Void, IndexEffect> CASES = new EventCases<>(
            Event.class,
            always(ADDS, MemoryWritten.class, MemoryReviewed.class),
            always(REMOVES, ItemsErased.class),
            always(NONE, SourceRegistered.class, SourceRead.class, SessionOpened.class, SessionClosed.class),
            always(NONE, MemoryRetracted.class, MemoriesRecalled.class, WriteRefused.class),
            always(NONE, TwinsSuperseded.class, TextAudited.class, LedgerRestored.class),
            always(NONE, AuditEvent.SubjectNamed.class, AuditEvent.SubjectLinked.class),
            always(NONE, AuditEvent.SubjectReadmitted.class),
            always(
                    NONE,
                    AccessEvent.class,
                    ActionEvent.class,
                    LeadEvent.class,
                    JobEvent.class,
                    ConversationEvent.class,
                    IncidentEvent.class));

    static IndexEffect of(Event event) {
        return CASES.apply(event);
    }
}
