package io.memoryledger.core.state;

import static io.memoryledger.core.state.EventCases.always;
import static io.memoryledger.core.state.EventCases.answer;

import io.memoryledger.api.event.AccessEvent.KeyCreated;
import io.memoryledger.api.event.AccessEvent.KeyRevoked;
import io.memoryledger.api.event.AccessEvent.PolicySet;
import io.memoryledger.api.event.AccessEvent.Resumed;
import io.memoryledger.api.event.AccessEvent.Suspended;
import io.memoryledger.api.event.AccessEvent.TenantCreated;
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
import io.memoryledger.api.event.Event;
import io.memoryledger.api.event.IncidentEvent.ChangesUndone;
import io.memoryledger.api.event.IncidentEvent.IncidentClosed;
import io.memoryledger.api.event.IncidentEvent.IncidentOpened;
import io.memoryledger.api.event.IncidentEvent.IncidentRetested;
import io.memoryledger.api.event.IncidentEvent.IncidentWithdrawn;
import io.memoryledger.api.event.IncidentEvent.ItemsReturned;
import io.memoryledger.api.event.IncidentEvent.ItemsSuspected;
import io.memoryledger.api.event.IncidentEvent.MemoriesQuarantined;
import io.memoryledger.api.event.IncidentEvent.RootsAdded;
import io.memoryledger.api.event.IncidentEvent.SourceTombstoned;
import io.memoryledger.api.event.IncidentEvent.TextsBarred;
import io.memoryledger.api.event.IncidentEvent.TombstoneLifted;
import io.memoryledger.api.event.IncidentEvent.VerdictsGiven;
import io.memoryledger.api.model.Verdict;

/** Which events must be with the witness before they are acknowledged, because a restore must not undo them. */
public final class Safeguards {
    private static final EventCases<Void, Boolean> CASES = new EventCases<>(
            Event.class,
            answer(MemoryReviewed.class, event -> event.verdict() == Verdict.REJECT),
            answer(ActionReviewed.class, event -> event.verdict() == Verdict.REJECT),
            always(true, TenantCreated.class, KeyRevoked.class, PolicySet.class, Suspended.class, Resumed.class),
            always(true, IncidentOpened.class, RootsAdded.class, VerdictsGiven.class, MemoriesQuarantined.class),
            always(true, SourceTombstoned.class, TombstoneLifted.class, TextsBarred.class, ItemsSuspected.class),
            always(true, ItemsReturned.class, IncidentClosed.class, IncidentWithdrawn.class),
            always(true, ItemsErased.class, LedgerRestored.class),
            always(false, KeyCreated.class, SourceRegistered.class, SessionOpened.class, SessionClosed.class),
            always(false, SourceRead.class, MemoryWritten.class, MemoryRetracted.class, MemoriesRecalled.class),
            always(false, TwinsSuperseded.class),
            always(false, AuditEvent.SubjectNamed.class, AuditEvent.SubjectLinked.class),
            always(false, WriteRefused.class, ActionDecided.class, ActionOutcomeReported.class),
            always(false, IncidentRetested.class, ChangesUndone.class, TextAudited.class));

    private Safeguards() {}

    public static boolean include(Event event) {
        return CASES.apply(event);
    }
}
