package io.memoryledger.api.query;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;

/** Asks for an incident's report, for people. */
@Route(
        http = "GET /v1/incidents/{id}/report.md",
        cli = "incident report",
        summary = "Give an incident's report as Markdown.",
        permissions = {Permission.RESPOND, Permission.AUDIT})
public record GetReportMarkdown(String id) implements Query<String> {}
