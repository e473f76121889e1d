package io.memoryledger.api.command;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Shows a session the newest revision of a source, and records that it saw it. */
@Route(
        http = "POST /v1/sessions/{session}/reads",
        cli = "source read",
        summary = "Read a source in a session.",
        permissions = Permission.CAPTURE)
public record ReadSource(String session, String source) implements Command<ReadSource.Read> {
    /** What the session saw. */
    public record Read(String id, int revision, String text, Map<String, JsonNode> fields) {}
}
