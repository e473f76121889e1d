package io.memoryledger.api.command;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.model.Incident;

/** Clears each suspect that shows no trace of the held text. That is evidence, and no proof. */
@Route(
        http = "POST /v1/incidents/{id}/triage",
        cli = "incident triage",
        summary = "Clear the suspects that show no trace of the poison.",
        permissions = Permission.RESPOND)
public record TriageIncident(String id, boolean dryRun) implements Command<Incident> {}
