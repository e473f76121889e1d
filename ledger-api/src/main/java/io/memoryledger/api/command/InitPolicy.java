package io.memoryledger.api.command;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.WireName;
import io.memoryledger.api.model.Policy;

/**
 * Sets a ready-made policy.
 *
 * @param replace whether it may replace a policy that someone wrote
 * @param dryRun only shows it
 */
@Route(
        http = "POST /v1/policy/init",
        cli = "policy init",
        summary = "Set a ready-made policy for an assistant or a coding agent.",
        permissions = Permission.ADMIN)
public record InitPolicy(Preset preset, boolean replace, boolean dryRun) implements Command<Policy> {
    /** The kind of agent that a policy is for. */
    public enum Preset implements WireName {
        ASSISTANT,
        CODING
    }
}
