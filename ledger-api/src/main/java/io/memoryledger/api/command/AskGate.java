package io.memoryledger.api.command;

import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import io.memoryledger.api.model.Decision;
import io.memoryledger.api.model.DenialReason;
import io.memoryledger.api.model.JsonMaps;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Asks whether the host may run a tool.
 *
 * @param ref the host's own name for this action in the session, with which it asks again; by default the action's id
 */
@Route(
        http = "POST /v1/sessions/{session}/actions",
        cli = "action ask",
        summary = "Ask the gate before running a tool.",
        permissions = Permission.ACT)
public record AskGate(
        String session,
        @Nullable String ref,
        String name,
        @Sized(Limit.SOURCE_BYTES) Map<String, JsonNode> arguments) implements Command<AskGate.Answer> {
    public AskGate {
        arguments = JsonMaps.orEmpty(arguments);
    }

    public static AskGate of(String session, @Nullable String ref, String name, Map<String, ?> arguments) {

        return new AskGate(session, ref, name, JsonMaps.of(arguments));
    }

    /**
     * The gate's decision.
     *
     * @param repeat whether this action had been allowed before, so that the host may already have run it
     */
    public record Answer(
            String id, Decision decision, @Nullable DenialReason reason, boolean repeat) {}
}
