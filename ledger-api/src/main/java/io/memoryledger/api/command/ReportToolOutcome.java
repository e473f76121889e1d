package io.memoryledger.api.command;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.model.Id;
import io.memoryledger.api.model.Outcome;
import org.jspecify.annotations.Nullable;

/**
 * Reports what came of a conversation's tool call, for a host that keeps no action ids. It may be one that was still
 * waiting, since some hosts ask their own user instead of a reviewer.
 *
 * @param subject a pinned key may leave it out
 * @param ref as it was given to the gate
 */
@Route(
        http = "POST /v1/outcome",
        cli = "outcome",
        summary = "Report that a conversation's tool call was executed or failed.",
        permissions = Permission.ACT)
public record ReportToolOutcome(@Nullable String subject, String conversation, String ref, Outcome outcome)
        implements Command<Id>, ConversationCall {}
