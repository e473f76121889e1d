package io.memoryledger.core.restore;

import io.memoryledger.api.event.AccessEvent.KeyRevoked;
import io.memoryledger.api.event.AccessEvent.PolicySet;
import io.memoryledger.api.event.AccessEvent.Resumed;
import io.memoryledger.api.event.AccessEvent.Suspended;
import io.memoryledger.api.event.AccessEvent.TenantCreated;
import io.memoryledger.api.event.ActionEvent;
import io.memoryledger.api.event.AuditEvent;
import io.memoryledger.api.event.CaptureEvent;
import io.memoryledger.api.event.Event;
import io.memoryledger.api.event.EventTypes;
import io.memoryledger.api.event.IncidentEvent;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.core.Decider;
import io.memoryledger.core.audit.Erasures;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.incident.IncidentReplay;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.TenantState;
import java.util.function.Consumer;

/** Applies the safeguards that a witness of the first release kept, as the operator's events. */
public final class SafeguardReplay {
    private final Decider decider;
    private final TenantState state;
    private final Consumer<RecordedEvent> append;
    private final LostTexts lostTexts = new LostTexts();
    private final LostRoots lostRoots = new LostRoots();

    /** {@code append} stores an event, and folds it into the decider's state before it returns. */
    public SafeguardReplay(Decider decider, Consumer<RecordedEvent> append) {
        this.decider = decider;
        this.state = decider.state();
        this.append = append;
    }

    /**
     * Applies the next safeguard, as far as it concerns what the backup has.
     *
     * @param shared how many events the backup has in common with the history in which it happened
     */
    public void reapply(Safeguard safeguard, long shared) {
        RecordedEvent recorded = safeguard.recorded();
        Content reason = new Content.OfText("Applied again after a restore. The reason that %s gave at %s was lost."
                .formatted(recorded.actor(), recorded.at()));
        Consumer<Event> apply = event -> decider.asOperator(context -> reapply(context, event, reason, shared), append);
        apply.accept(recorded.event());
        if (recorded.event() instanceof IncidentEvent step) {
            lostTexts.follow(step, safeguard.texts());
            lostRoots.follow(step, safeguard.texts(), state, shared).ifPresent(apply);
        }
    }

    /** Call it after the last safeguard. */
    public void finish() {
        decider.asOperator(lostTexts::bar, append);
    }

    private void reapply(CommandContext context, Event event, Content reason, long shared) {
        if (event instanceof IncidentEvent step) {
            new IncidentReplay(context, shared).apply(step, reason);
        } else if (event instanceof AuditEvent.ItemsErased erased) {
            Erasures.repeat(context, erased, reason, shared);
        } else if (event instanceof Suspended suspended) {
            if (!state.suspended(suspended.target()).containsKey(suspended.name())) {
                context.append(reason, commitment -> new Suspended(suspended.target(), suspended.name(), commitment));
            }
        } else if (event instanceof CaptureEvent.MemoryReviewed rejection) {
            state.memory(rejection.memory())
                    .filter(memory -> memory.review() != StoredMemory.Review.REJECTED)
                    .ifPresent(memory -> context.append(rejection));
        } else if (changesSomething(event)) {
            context.append(event);
        }
    }

    private boolean changesSomething(Event event) {
        if (event instanceof KeyRevoked revoked) {
            return state.key(revoked.key()).filter(key -> !key.revoked()).isPresent();
        }
        if (event instanceof ActionEvent.ActionReviewed rejection) {
            return state.action(rejection.action())
                    .filter(action -> !action.rejected())
                    .isPresent();
        }
        if (event instanceof Resumed resumed) {
            return state.suspended(resumed.target()).containsKey(resumed.name());
        }
        if (event instanceof PolicySet
                || event instanceof TenantCreated
                || event instanceof AuditEvent.LedgerRestored) {
            return event instanceof PolicySet;
        }
        throw new IllegalStateException("no rule applies a " + EventTypes.nameOf(event) + " again after a restore");
    }
}
