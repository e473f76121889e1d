package io.memoryledger.api.command;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.model.Incident;

/** Closes an incident that has nothing left to judge and whose last retest passed. */
@Route(
        http = "POST /v1/incidents/{id}/closure",
        cli = "incident close",
        summary = "Close an incident; it goes on holding what it quarantined.",
        permissions = Permission.RESPOND)
public record CloseIncident(String id) implements Command<Incident> {}
