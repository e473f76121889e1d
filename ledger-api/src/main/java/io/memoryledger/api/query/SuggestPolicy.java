package io.memoryledger.api.query;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.model.Policy;

/** Asks for the tenant's policy with a rule added for each tool that it does not name. Nothing is changed. */
@Route(
        http = "GET /v1/policy/suggestion",
        cli = "policy suggest",
        summary = "Draft a policy from the actions that were asked.",
        permissions = Permission.ADMIN)
public record SuggestPolicy() implements Query<Policy> {}
