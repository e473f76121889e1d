package io.memoryledger.api.event;

import org.jspecify.annotations.Nullable;

/** Something that happened. Replay applies what it lists, and never runs the rules again. */
public sealed interface Event
        permits AccessEvent,
                CaptureEvent,
                ConversationEvent,
                JobEvent,
                ActionEvent,
                LeadEvent,
                IncidentEvent,
                AuditEvent {
    /** The salted hash of the content that is stored beside this event, if there is any. */
    default @Nullable String commitment() {
        return null;
    }
}
