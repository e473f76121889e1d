package io.memoryledger.api.command;

import io.memoryledger.api.Route;
import java.time.Instant;
import java.util.List;

/** Deletes a tenant with its keys, text and events. No restore brings it back. */
@Route(
        http = "DELETE /v1/tenants/{id}",
        cli = "tenant delete",
        summary = "Delete a tenant and all that it holds, for good.",
        operator = true)
public record DeleteTenant(String id) implements Command<DeleteTenant.DeletedTenant> {
    /**
     * The tenant is no longer served, on any node.
     *
     * @param waitingFor the names of what may still have something of it, which the list of tenants explains
     */
    public record DeletedTenant(String id, Instant deletedAt, List<String> waitingFor) {}
}
