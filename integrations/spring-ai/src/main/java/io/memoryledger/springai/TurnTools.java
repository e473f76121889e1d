package io.memoryledger.springai;

import io.memoryledger.api.command.AskGate;
import io.memoryledger.api.command.ReportOutcome;
import io.memoryledger.api.model.Outcome;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.metadata.ChatResponseMetadata;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.model.tool.ToolExecutionResult;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.metadata.ToolMetadata;
import tools.jackson.databind.JsonNode;

/**
 * The tools of one turn. The loop decides to return a result directly before the gate has answered, so it is told that
 * no tool does that. The results then come back as the next prompt, and if they are all direct, they are its answer.
 */
final class TurnTools implements ToolSession {
    private final AdvisorSettings settings;
    private final Supplier<String> session;
    private final Set<String> gated = ConcurrentHashMap.newKeySet();
    private final AtomicInteger directResults = new AtomicInteger();
    private volatile boolean inLoop;
    private ChatResponseMetadata lastReply = new ChatResponseMetadata();

    TurnTools(AdvisorSettings settings, Supplier<String> session) {
        this.settings = settings;
        this.session = session;
    }

    ChatClientRequest wrap(ChatClientRequest request) {
        inLoop = true;
        List<ToolCallback> tools = toolsOf(request);
        if (tools.isEmpty() || !(request.prompt().getOptions() instanceof ToolCallingChatOptions options)) {
            return request;
        }
        tools.forEach(tool -> gated.add(tool.getToolDefinition().name()));
        List<ToolCallback> wrapped = tools.stream()
                .<ToolCallback>map(tool -> new GatedTool(this, tool))
                .toList();
        return request.mutate()
                .prompt(new Prompt(
                        request.prompt().getInstructions(),
                        options.mutate().toolCallbacks(wrapped).build()))
                .build();
    }

    void requireGate(ChatClientRequest request) {
        if (!inLoop && !settings.hostRunsTools() && !toolsOf(request).isEmpty()) {
            throw new IllegalStateException("The request has tools and no tool-calling advisor, so they would run"
                    + " without the gate; add one, or use leavingToolsToTheHost()");
        }
    }

    /** Takes a reply, whose calls are about to run. Spring AI can be set to find any other tool by its name. */
    void expect(ChatResponse reply) {
        lastReply = reply.getMetadata();
        directResults.set(0);
        boolean ungated = reply.getResults().stream()
                .flatMap(generation -> generation.getOutput().getToolCalls().stream())
                .map(AssistantMessage.ToolCall::name)
                .anyMatch(name -> !gated.contains(name));
        if (ungated && !settings.hostRunsTools()) {
            throw new IllegalStateException("The model called a tool that is not on the request, which would run"
                    + " without the gate; put it there, or use leavingToolsToTheHost()");
        }
    }

    /** The usage is left out, as the loop has counted it. */
    Optional<ChatResponse> directAnswer(ToolResponseMessage results) {
        int direct = directResults.get();
        if (direct == 0 || direct != results.getResponses().size()) {
            return Optional.empty();
        }
        return Optional.of(new ChatResponse(
                ToolExecutionResult.buildGenerations(ToolExecutionResult.builder()
                        .conversationHistory(List.of(results))
                        .build()),
                ChatResponseMetadata.builder()
                        .id(lastReply.getId())
                        .model(lastReply.getModel())
                        .build()));
    }

    /** With no ref, the ledger finds the review of an equal call that waited. */
    @Override
    public AskGate.Answer ask(String tool, Map<String, JsonNode> arguments) {
        return settings.ledger().call(new AskGate(session.get(), null, tool, arguments));
    }

    @Override
    public void ran(ToolCallback tool, AskGate.Answer allowed, Outcome outcome, @Nullable String result) {
        settings.ledger().call(new ReportOutcome(allowed.id(), outcome));
        if (tool.getToolMetadata().returnDirect()) {
            directResults.incrementAndGet();
        }
    }

    @Override
    public ToolMetadata metadataOf(ToolCallback tool) {
        return tool.getToolMetadata().returnDirect() ? ToolMetadata.builder().build() : tool.getToolMetadata();
    }

    private static List<ToolCallback> toolsOf(ChatClientRequest request) {
        return request.prompt().getOptions() instanceof ToolCallingChatOptions options
                        && options.getToolCallbacks() != null
                ? options.getToolCallbacks()
                : List.of();
    }
}
