package io.memoryledger.api.command;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.model.Lists;
import io.memoryledger.api.model.Memory;
import java.util.List;

/**
 * Has the tenant's model derive a quarantined summary again, from its clean parents alone.
 *
 * @param tags for the new memory, beside those that all its parents share
 */
@Route(
        http = "POST /v1/memories/{id}/rebuild",
        cli = "memory rebuild",
        summary = "Derive a quarantined summary again from its clean parents.",
        permissions = Permission.RESPOND,
        creates = true)
public record RebuildMemory(String id, List<String> tags) implements Command<Memory> {
    public RebuildMemory {
        tags = Lists.orEmpty(tags);
    }

    public static RebuildMemory of(String id) {
        return new RebuildMemory(id, List.of());
    }
}
