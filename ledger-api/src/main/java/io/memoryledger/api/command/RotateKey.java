package io.memoryledger.api.command;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.model.IssuedKey;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Gives a key a new secret. It stays the same key, with its sessions, its permissions and any suspension.
 *
 * @param expiresAt the key's new expiry; by default it keeps the one that it has
 * @param graceMinutes for how long its earlier secrets go on working; by default they stop at once
 */
@Route(
        http = "POST /v1/keys/{id}/rotate",
        cli = "key rotate",
        summary = "Give a key a new secret, which is shown once.",
        permissions = Permission.ADMIN)
public record RotateKey(
        String id, @Nullable Instant expiresAt, @Nullable Integer graceMinutes) implements Command<IssuedKey> {
    public RotateKey(String id) {
        this(id, null, null);
    }
}
