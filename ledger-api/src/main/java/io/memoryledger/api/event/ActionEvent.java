package io.memoryledger.api.event;

import io.memoryledger.api.model.Decision;
import io.memoryledger.api.model.DenialReason;
import io.memoryledger.api.model.Outcome;
import io.memoryledger.api.model.Verdict;
import org.jspecify.annotations.Nullable;

/** What the gate was asked, and what followed. */
public sealed interface ActionEvent extends Event {
    String action();

    /**
     * The content is the arguments.
     *
     * @param digest of the name and arguments, which a repeated {@code ref} must match
     */
    record ActionDecided(
            String action,
            String session,
            String ref,
            String name,
            Digest digest,
            Decision decision,
            @Nullable DenialReason reason,
            boolean repeat,
            @Override String commitment)
            implements ActionEvent {}

    record ActionReviewed(String action, Verdict verdict) implements ActionEvent {}

    record ActionOutcomeReported(String action, Outcome outcome) implements ActionEvent {}
}
