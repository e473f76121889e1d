package io.memoryledger.web.hooks;

import io.memoryledger.api.BlankText;
import io.memoryledger.api.RefusalCode;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** What Claude Code sends to a hook. It gains fields with every release, so those that are not read are ignored. */
record HookEvent(JsonNode json) {
    String name() {
        return required("hook_event_name");
    }

    /** A sub-agent's events carry its parent's session, so each sees what the other has. */
    String conversation() {
        return conversationOf(required("session_id"));
    }

    static String conversationOf(String session) {
        return "claude-code:" + session;
    }

    String tool() {
        return required("tool_name");
    }

    String toolUse() {
        return required("tool_use_id");
    }

    /** The gate takes named arguments, and a tool's input may be any JSON. */
    Map<String, JsonNode> arguments() {
        JsonNode input = json.path("tool_input");
        if (input.isMissingNode()) {
            throw RefusalCode.INVALID_REQUEST.because("tool_input is required");
        }
        Map<String, JsonNode> arguments = new LinkedHashMap<>();
        if (input.isObject()) {
            input.properties().forEach(field -> arguments.put(field.getKey(), field.getValue()));
        } else if (!input.isNull()) {
            arguments.put("input", input);
        }
        return arguments;
    }

    Optional<String> text(String field) {
        return json.path(field).stringValueOpt().filter(text -> !BlankText.is(text));
    }

    private String required(String field) {
        return text(field).orElseThrow(() -> RefusalCode.INVALID_REQUEST.because(field + " is required, as a string"));
    }
}
