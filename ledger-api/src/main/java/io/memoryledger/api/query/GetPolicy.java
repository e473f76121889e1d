package io.memoryledger.api.query;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.model.Policy;

/** Asks for the tenant's policy. */
@Route(
        http = "GET /v1/policy",
        cli = "policy show",
        summary = "Show the tenant's policy.",
        permissions = Permission.ADMIN)
public record GetPolicy() implements Query<Policy> {}
