package io.memoryledger.api.command;

import io.memoryledger.api.Route;
import io.memoryledger.api.model.Id;

/** Closes a session. Another can still continue it. */
@Route(http = "DELETE /v1/sessions/{session}", cli = "session close", summary = "Close a session.")
public record CloseSession(String session) implements Command<Id> {}
