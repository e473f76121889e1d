package io.memoryledger.web.hooks;

import io.memoryledger.api.Json;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Builds a hook's answer. An empty one means that the ledger has no objection. */
final class HookReply {
    private static final String SPEAKER = "Memory Ledger: ";

    private final String event;
    private final ObjectNode json = Json.STRICT.createObjectNode();

    HookReply(String event) {
        this.event = event;
    }

    ObjectNode json() {
        return json;
    }

    /** Never {@code allow}, which would skip the user's own permission prompt. */
    void deny(String reason) {
        specific().put("permissionDecision", "deny").put("permissionDecisionReason", SPEAKER + reason);
    }

    void ask(String reason) {
        specific().put("permissionDecision", "ask").put("permissionDecisionReason", SPEAKER + reason);
    }

    void blockPrompt(String reason) {
        json.put("decision", "block").put("reason", SPEAKER + reason);
    }

    void stop(String reason) {
        json.put("continue", false).put("stopReason", SPEAKER + reason);
    }

    void tellUser(String message) {
        json.put("systemMessage", SPEAKER + message);
    }

    void addContext(String text) {
        specific().put("additionalContext", text);
    }

    void replaceInput(Map<String, JsonNode> arguments) {
        specific().putObject("updatedInput").setAll(arguments);
    }

    void replaceOutput(JsonNode output) {
        specific().set("updatedToolOutput", output);
    }

    private ObjectNode specific() {
        return json.withObjectProperty("hookSpecificOutput").put("hookEventName", event);
    }
}
