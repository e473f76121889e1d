package io.memoryledger.api.command;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.model.Id;

/** Revokes a key at once. A tenant's last key with {@code admin} and no expiry cannot be revoked. */
@Route(
        http = "DELETE /v1/keys/{id}",
        cli = "key revoke",
        summary = "Revoke a key at once.",
        permissions = Permission.ADMIN)
public record RevokeKey(String id) implements Command<Id> {}
