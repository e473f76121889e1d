package io.memoryledger.api.query;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.model.Memory;
import org.jspecify.annotations.Nullable;

/**
 * Asks for a memory in any status.
 *
 * @param asOf a sequence number, meaning just after that event, or a time
 */
@Route(
        http = "GET /v1/memories/{id}",
        cli = "memory show",
        summary = "Show a memory in any status.",
        permissions = Permission.AUDIT)
public record GetMemory(String id, @Nullable String asOf) implements Query<Memory> {}
