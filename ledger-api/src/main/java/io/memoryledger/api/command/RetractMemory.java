package io.memoryledger.api.command;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.model.Status;
import java.util.List;

/**
 * Retracts one of the subject's own unverified memories, with its twins and the notes derived from them. The reply has
 * no text, as the session may not have seen it.
 */
@Route(
        http = "DELETE /v1/sessions/{session}/memories/{id}",
        cli = "memory retract",
        summary = "Retract an unverified memory.",
        permissions = Permission.CAPTURE)
public record RetractMemory(String session, String id) implements Command<RetractMemory.Retracted> {
    /**
     * The memory's status now. Both lists are oldest first.
     *
     * @param retracted it and all that went with it
     * @param kept its twins and derived memories that are still recalled, because no session may retract them
     */
    public record Retracted(String id, Status status, List<String> retracted, List<String> kept) {}
}
