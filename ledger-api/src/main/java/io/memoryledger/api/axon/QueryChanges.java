package io.memoryledger.api.axon;

import io.memoryledger.api.event.ActionEvent;
import io.memoryledger.api.event.AuditEvent;
import io.memoryledger.api.event.CaptureEvent;
import io.memoryledger.api.event.Event;
import io.memoryledger.api.event.IncidentEvent;
import io.memoryledger.api.query.ListReviews;
import io.memoryledger.api.query.Query;

/** Which events can change which query's answer. */
final class QueryChanges {
    private QueryChanges() {}

    /**
     * Reading users' text is itself an event, so it must not cause another reading. For the same reason the review
     * queue, which is watched for hours, is not read again after each of an agent's ordinary steps.
     */
    static boolean canChange(Event event, Query<?> query) {
        return query instanceof ListReviews ? canChangeReviews(event) : !(event instanceof AuditEvent.TextAudited);
    }

    private static boolean canChangeReviews(Event event) {
        if (event instanceof CaptureEvent.MemoryWritten written) {
            return written.pending() || written.share() || written.supersedes() != null;
        }
        if (event instanceof CaptureEvent.SourceRegistered source) {
            return !source.superseded().isEmpty();
        }
        return event instanceof IncidentEvent
                || event instanceof ActionEvent
                || event instanceof CaptureEvent.MemoryReviewed
                || event instanceof CaptureEvent.MemoryRetracted
                || event instanceof CaptureEvent.TwinsSuperseded
                || event instanceof AuditEvent.ItemsErased
                || event instanceof AuditEvent.LedgerRestored;
    }
}
