package io.memoryledger.api.command;

import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import io.memoryledger.api.model.Incident;

/** Declares a false alarm: returns what the incident alone held, and lifts its tombstones. */
@Route(
        http = "POST /v1/incidents/{id}/withdrawal",
        cli = "incident withdraw",
        summary = "Withdraw an incident as a false alarm.",
        permissions = Permission.RESPOND)
public record WithdrawIncident(
        String id, @Sized(Limit.REASON_BYTES) String reason) implements Command<Incident> {}
