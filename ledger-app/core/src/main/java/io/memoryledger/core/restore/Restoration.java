package io.memoryledger.core.restore;

import io.memoryledger.api.Permission;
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
import io.memoryledger.api.model.IssuedKey;
import io.memoryledger.core.Decider;
import io.memoryledger.core.access.Keys;
import io.memoryledger.core.audit.Erasures;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.incident.IncidentReplay;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.TenantState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Continues a backup's history under a new log, with the safeguards that came after it as the operator's events. */
public final class Restoration {
    private final Decider decider;
    private final TenantState state;
    private final Consumer<RecordedEvent> append;
    private final LostTexts lostTexts = new LostTexts();
    private final LostRoots lostRoots = new LostRoots();

    /**
     * Appends {@code LedgerRestored}. A tenant that the backup lacks is created first.
     *
     * @param append stores an event, and folds it into the decider's state before it returns
     */
    public Restoration(
            Decider decider, Consumer<RecordedEvent> append, String previousOrigin, @Nullable Long lostEvents) {
        this.decider = decider;
        this.state = decider.state();
        this.append = append;
        decider.asOperator(
                context -> {
                    String log = context.newId("log");
                    if (state.size() == 0) {
                        context.append(new TenantCreated(log));
                    }
                    context.append(new AuditEvent.LedgerRestored(log, previousOrigin, lostEvents));
                },
                append);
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

    /** Ends the restore. Gives a new key if every key with {@code admin} that the backup had is revoked by now. */
    public Optional<IssuedKey> finish() {
        List<IssuedKey> issued = new ArrayList<>();
        decider.asOperator(
                context -> {
                    lostTexts.bar(context);
                    if (state.keys().stream().noneMatch(key -> key.may(Permission.ADMIN))) {
                        issued.add(Keys.issueAdmin(context));
                    }
                },
                append);
        return issued.stream().findFirst();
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
