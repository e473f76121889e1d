package io.memoryledger.api.command;

import io.memoryledger.api.Body;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.model.Policy;

/** Replaces the tenant's policy whole. */
@Route(
        http = "PUT /v1/policy",
        cli = "policy set",
        summary = "Replace the tenant's policy.",
        permissions = Permission.ADMIN)
public record SetPolicy(@Body Policy policy) implements Command<Policy> {}
