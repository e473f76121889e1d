package io.memoryledger.core.state;

import static io.memoryledger.core.state.EventCases.on;
import static java.util.Objects.requireNonNull;

import io.memoryledger.api.event.AccessEvent;
import io.memoryledger.api.event.AccessEvent.KeyCreated;
import io.memoryledger.api.event.AccessEvent.KeyRevoked;
import io.memoryledger.api.event.AccessEvent.PolicySet;
import io.memoryledger.api.event.AccessEvent.Resumed;
import io.memoryledger.api.event.AccessEvent.Suspended;
import io.memoryledger.api.event.AccessEvent.TenantCreated;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.model.Suspendable;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Folds keys, policy and suspensions. */
record AccessFold(SmallState state, RecordedEvent recorded) {
    static final EventCases<AccessFold, Void> CASES = new EventCases<>(
            AccessEvent.class,
            on(TenantCreated.class, AccessFold::createTenant),
            on(KeyCreated.class, AccessFold::createKey),
            on(AccessEvent.KeyRotated.class, AccessFold::rotateKey),
            on(KeyRevoked.class, AccessFold::revokeKey),
            on(PolicySet.class, (fold, event) -> fold.state.policy = event.policy()),
            on(AccessEvent.ModelSet.class, AccessFold::setModel),
            on(AccessEvent.ModelRemoved.class, (fold, event) -> fold.useModel(null)),
            on(Suspended.class, (fold, event) -> fold.suspended(event.target())
                    .put(event.name(), fold.recorded.sequence())),
            on(Resumed.class, (fold, event) -> fold.suspended(event.target()).remove(event.name())));

    private void createTenant(TenantCreated event) {
        state.tenant = recorded.tenant();
        state.log = event.log();
    }

    private void createKey(KeyCreated event) {
        state.keys.put(
                event.key(),
                new Key(
                        event.key(),
                        event.permissions(),
                        event.subject(),
                        recorded.sequence(),
                        false,
                        event.expiresAt(),
                        null));
    }

    private void revokeKey(KeyRevoked event) {
        Key key = requireNonNull(state.keys.get(event.key()));
        state.keys.put(
                key.id(),
                new Key(
                        key.id(),
                        key.permissions(),
                        key.subject(),
                        key.sequence(),
                        true,
                        key.expiresAt(),
                        key.rotation()));
    }

    private void rotateKey(AccessEvent.KeyRotated event) {
        Key key = requireNonNull(state.keys.get(event.key()));
        state.keys.put(
                key.id(),
                new Key(
                        key.id(),
                        key.permissions(),
                        key.subject(),
                        key.sequence(),
                        key.revoked(),
                        event.expiresAt(),
                        recorded.sequence()));
    }

    private void setModel(AccessEvent.ModelSet event) {
        useModel(new StoredModel(event.name(), event.commitment() == null ? null : recorded.sequence()));
    }

    /** A rate limit was that of the last model and key. */
    private void useModel(@Nullable StoredModel model) {
        state.model = model;
        state.jobs.pausedUntil = Instant.EPOCH;
    }

    private Map<String, Long> suspended(Suspendable target) {
        return state.suspensions.computeIfAbsent(target, absent -> new LinkedHashMap<>());
    }
}
