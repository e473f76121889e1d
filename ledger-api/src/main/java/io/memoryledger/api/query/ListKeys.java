package io.memoryledger.api.query;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks for the tenant's keys, oldest first. */
@Route(http = "GET /v1/keys", cli = "key list", summary = "List the tenant's keys.", permissions = Permission.ADMIN)
public record ListKeys() implements Query<ListKeys.KeyList> {
    /** Every key, revoked ones too. */
    public record KeyList(List<KeySummary> keys) {}

    /**
     * A key, without its secret.
     *
     * @param rotatedAt when it got its present secret, if that is not its first
     * @param lastUsedAt to the minute; absent if it has not been used since its creation, or since a restore
     */
    public record KeySummary(
            String id,
            @Nullable String name,
            List<Permission> permissions,
            @Nullable String subject,
            Instant createdAt,
            boolean revoked,
            @Nullable Instant expiresAt,
            boolean expired,
            @Nullable Instant rotatedAt,
            @Nullable Instant lastUsedAt) {}
}
