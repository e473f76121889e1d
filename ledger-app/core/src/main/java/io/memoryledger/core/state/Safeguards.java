package io.memoryledger.core.state;

import io.memoryledger.api.event.AccessEvent;
import io.memoryledger.api.event.ActionEvent;
import io.memoryledger.api.event.AuditEvent;
import io.memoryledger.api.event.CaptureEvent;
import io.memoryledger.api.event.Event;
import io.memoryledger.api.event.IncidentEvent;
import io.memoryledger.api.model.Verdict;

/** Which events must be with the witness before they are acknowledged, because a restore must not undo them. */
public final class Safeguards {
    private Safeguards() {}

    public static boolean include(Event event) {
        if (event instanceof CaptureEvent.MemoryReviewed reviewed) {
            return reviewed.verdict() == Verdict.REJECT;
        }
        if (event instanceof ActionEvent.ActionReviewed reviewed) {
            return reviewed.verdict() == Verdict.REJECT;
        }
        if (event instanceof IncidentEvent) {
            return !(event instanceof IncidentEvent.IncidentRetested || event instanceof IncidentEvent.ChangesUndone);
        }
        return (event instanceof AccessEvent && !(event instanceof AccessEvent.KeyCreated))
                || event instanceof AuditEvent.ItemsErased
                || event instanceof AuditEvent.LedgerRestored;
    }
}
