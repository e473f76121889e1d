package io.memoryledger.api.command;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.model.Status;

/** Retracts one of the subject's own unverified memories. The reply has no text, as the session may not have seen it. */
@Route(
        http = "DELETE /v1/sessions/{session}/memories/{id}",
        cli = "memory retract",
        summary = "Retract an unverified memory.",
        permissions = Permission.CAPTURE)
public record RetractMemory(String session, String id) implements Command<RetractMemory.Retracted> {
    /** The memory's status now. */
    public record Retracted(String id, Status status) {}
}
