package io.memoryledger.api.command;

import io.memoryledger.api.Route;
import io.memoryledger.api.model.IssuedKey;

/**
 * Creates a tenant, and answers with a key that has every permission on it.
 *
 * @param replaceKey if the tenant exists and nothing has been done in it, revoke its first key and issue another
 */
@Route(
        http = "POST /v1/tenants",
        cli = "tenant create",
        summary = "Create a tenant and its first key.",
        operator = true,
        creates = true)
public record CreateTenant(String id, boolean replaceKey) implements Command<IssuedKey> {
    public CreateTenant(String id) {
        this(id, false);
    }
}
