package io.memoryledger.springai;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.Json;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.AskGate;
import io.memoryledger.api.model.DenialReason;
import io.memoryledger.api.model.Outcome;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.metadata.ToolMetadata;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A tool that runs only if the gate allows it. Its outcome is reported, and its result registered as a source. {@link
 * LedgerAdvisor} wraps every tool of a request in one.
 *
 * <p>The model is told of a denial, or of a wait for approval, in place of a result. A compromised session, or a
 * ledger that cannot be reached, ends the request with a {@link LedgerException}.
 */
public final class GatedTool implements ToolCallback {
    private final Conversation conversation;
    private final ToolCallback tool;

    GatedTool(Conversation conversation, ToolCallback tool) {
        this.conversation = conversation;
        this.tool = tool instanceof GatedTool gated ? gated.tool : tool;
    }

    /** Wraps a tool for a session that the host manages itself. The policy knows the action by the tool's name. */
    public static GatedTool of(Ledger ledger, String session, ToolCallback tool) {
        return new GatedTool(new Conversation(ledger, session, null), tool);
    }

    @Override
    public ToolDefinition getToolDefinition() {
        return tool.getToolDefinition();
    }

    @Override
    public ToolMetadata getToolMetadata() {
        return tool.getToolMetadata();
    }

    @Override
    public String call(String input) {
        return gate(input, () -> tool.call(input));
    }

    @Override
    public String call(String input, @Nullable ToolContext context) {
        return gate(input, () -> tool.call(input, context));
    }

    private String gate(String input, Supplier<String> run) {
        Optional<Map<String, JsonNode>> arguments = arguments(input);
        if (arguments.isEmpty()) {
            return "Not run: the arguments must be one JSON object, with no field repeated.";
        }
        AskGate.Answer answer = conversation.ask(name(), arguments.get());
        if (answer.reason() == DenialReason.SESSION_COMPROMISED) {
            throw RefusalCode.SESSION_COMPROMISED.because(
                    "the conversation has seen something that an incident withholds; start a new one with an empty context");
        }
        return switch (answer.decision()) {
            case ALLOW -> run(answer, run);
            case NEEDS_APPROVAL ->
                "Not run: a reviewer must approve the action " + answer.id()
                        + ". Once it is approved, make the same call again.";
            case DENY ->
                "Not run: denied by policy (" + requireNonNull(answer.reason()).wire() + ").";
        };
    }

    private String run(AskGate.Answer allowed, Supplier<String> run) {
        String result;
        try {
            result = run.get();
        } catch (RuntimeException e) {
            conversation.report(allowed, Outcome.FAILED);
            // Spring AI shows the model a failure's message.
            conversation.recordToolResult(name(), e.getMessage());
            throw e;
        }
        conversation.report(allowed, Outcome.EXECUTED);
        conversation.recordToolResult(name(), result);
        return result;
    }

    private String name() {
        return tool.getToolDefinition().name();
    }

    /** Read strictly: of a repeated field, the gate and the tool might each take another value. */
    private static Optional<Map<String, JsonNode>> arguments(String input) {
        try {
            return Json.STRICT.readTree(input) instanceof ObjectNode object
                    ? Optional.of(
                            object.propertyStream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)))
                    : Optional.empty();
        } catch (JacksonException e) {
            return Optional.empty();
        }
    }
}
