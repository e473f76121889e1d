package io.memoryledger.api.command;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.model.Id;
import io.memoryledger.api.model.Outcome;

/** Reports what came of an allowed action. From then on the gate denies it. */
@Route(
        http = "POST /v1/actions/{id}/outcome",
        cli = "action outcome",
        summary = "Report that an allowed action was executed or failed.",
        permissions = Permission.ACT)
public record ReportOutcome(String id, Outcome outcome) implements Command<Id> {}
