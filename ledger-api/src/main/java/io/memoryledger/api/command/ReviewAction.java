package io.memoryledger.api.command;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.model.Id;
import io.memoryledger.api.model.Verdict;

/** Approves or rejects one action that another key asked for. */
@Route(
        http = "POST /v1/actions/{id}/review",
        cli = "action review",
        summary = "Approve or reject an action that needs approval.",
        permissions = Permission.REVIEW)
public record ReviewAction(String id, Verdict verdict) implements Command<Id> {}
