package io.memoryledger.api.command;

import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import io.memoryledger.api.model.JsonMaps;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Asks whether the host may run a tool that a conversation proposed.
 *
 * @param subject a pinned key may leave it out
 * @param ref the host's own name for this action in the conversation, with which it asks again. With none, a call
 *     that repeats one that is waiting for a reviewer is that action, and any other is a new one
 */
@Route(
        http = "POST /v1/gate",
        cli = "gate",
        summary = "Ask the gate before running a conversation's tool.",
        permissions = Permission.ACT)
public record GateAction(
        @Nullable String subject,
        String conversation,
        @Nullable String ref,
        String name,
        @Sized(Limit.SOURCE_BYTES) Map<String, JsonNode> arguments)
        implements Command<AskGate.Answer>, ConversationCall {
    public GateAction {
        arguments = JsonMaps.orEmpty(arguments);
    }

    public static GateAction of(
            @Nullable String subject,
            String conversation,
            @Nullable String ref,
            String name,
            Map<String, ?> arguments) {
        return new GateAction(subject, conversation, ref, name, JsonMaps.of(arguments));
    }
}
