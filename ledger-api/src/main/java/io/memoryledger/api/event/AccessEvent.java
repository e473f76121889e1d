package io.memoryledger.api.event;

import io.memoryledger.api.Permission;
import io.memoryledger.api.model.Policy;
import io.memoryledger.api.model.Suspendable;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Changes to who may do what. */
public sealed interface AccessEvent extends Event {
    /** The first event of every log. {@code log} tells it from another ledger's tenant of the same id. */
    record TenantCreated(String log) implements AccessEvent {}

    /** The content is the key's name. */
    record KeyCreated(
            String key,
            List<Permission> permissions,
            @Nullable String subject,
            @Nullable Instant expiresAt,
            @Override String commitment)
            implements AccessEvent {}

    /**
     * The key has a new secret.
     *
     * @param expiresAt the key's expiry from now on
     * @param graceUntil when its earlier secrets stop working, if not at once
     */
    record KeyRotated(
            String key,
            @Nullable Instant expiresAt,
            @Nullable Instant graceUntil) implements AccessEvent {}

    record KeyRevoked(String key) implements AccessEvent {}

    record PolicySet(Policy policy) implements AccessEvent {}

    /** The content is the tenant's key for the model, encrypted under the server's secret, if it has one. */
    record ModelSet(String name, @Override @Nullable String commitment) implements AccessEvent {}

    record ModelRemoved() implements AccessEvent {}

    /** The content is the reason. */
    record Suspended(
            Suspendable target, String name, @Override String commitment) implements AccessEvent {}

    record Resumed(Suspendable target, String name) implements AccessEvent {}
}
