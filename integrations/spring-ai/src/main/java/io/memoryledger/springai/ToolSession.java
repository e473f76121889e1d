package io.memoryledger.springai;

import io.memoryledger.api.command.AskGate;
import io.memoryledger.api.model.Outcome;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.metadata.ToolMetadata;
import tools.jackson.databind.JsonNode;

/** Where a {@link GatedTool} asks the gate, and says what came of a call. */
sealed interface ToolSession permits TurnTools, HostSession {
    AskGate.Answer ask(String tool, Map<String, JsonNode> arguments);

    /** The result may be a failure's message, which Spring AI shows the model too. */
    void ran(ToolCallback tool, AskGate.Answer allowed, Outcome outcome, @Nullable String result);

    /** What whoever runs the tool is told about it. */
    ToolMetadata metadataOf(ToolCallback tool);
}
