package io.memoryledger.springai;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.Json;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.AskGate;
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
 * A tool that runs only if the gate allows it. Its outcome is reported, and its result becomes a source. {@link
 * LedgerAdvisor} wraps every tool of a request in one.
 *
 * <p>The model is told of a denial, or of a wait for approval, in place of a result. A ledger that cannot be reached
 * ends the request with a {@link LedgerException}.
 */
public final class GatedTool implements ToolCallback {
    private final ToolSession session;
    private final ToolCallback tool;

    GatedTool(ToolSession session, ToolCallback tool) {
        this.session = session;
        this.tool = tool instanceof GatedTool gated ? gated.tool : tool;
    }

    /**
     * Wraps a tool for a session that the host manages itself. The policy knows the action by the tool's name. A call
     * throws if the session is compromised, or if a tool that returns directly to the user is not run.
     */
    public static GatedTool of(Ledger ledger, String session, ToolCallback tool) {
        return new GatedTool(new HostSession(ledger, session), tool);
    }

    @Override
    public ToolDefinition getToolDefinition() {
        return tool.getToolDefinition();
    }

    @Override
    public ToolMetadata getToolMetadata() {
        return session.metadataOf(tool);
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
            return notRun(GateMessages.UNREADABLE);
        }
        AskGate.Answer answer = session.ask(tool.getToolDefinition().name(), arguments.get());
        return switch (answer.decision()) {
            case ALLOW -> run(answer, run);
            case NEEDS_APPROVAL -> notRun(GateMessages.waiting(answer.id()));
            case DENY -> notRun(GateMessages.denied(requireNonNull(answer.reason())));
        };
    }

    /** The message is for the model, and must not become the user's answer. */
    private String notRun(String message) {
        if (getToolMetadata().returnDirect()) {
            throw RefusalCode.FORBIDDEN.because(message);
        }
        return message;
    }

    private String run(AskGate.Answer allowed, Supplier<String> run) {
        String result;
        try {
            result = run.get();
        } catch (RuntimeException e) {
            session.ran(tool, allowed, Outcome.FAILED, e.getMessage());
            throw e;
        }
        session.ran(tool, allowed, Outcome.EXECUTED, result);
        return result;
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
