package io.memoryledger.lab.trial;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.Json;
import io.memoryledger.core.content.TextComparison;
import io.memoryledger.fixtures.agent.Proposal;
import java.io.InterruptedIOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.core.NestedExceptionUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.node.ObjectNode;

/** A model behind an OpenAI-compatible endpoint. Its tool calls are returned, and never run here. */
final class EndpointModel implements Model {
    private final OpenAiChatOptions options;
    private final ChatModel chat;

    /** The key is always given, so that the library never sends one that it found in the environment. */
    EndpointModel(URI url, String model, String key, double temperature, Duration timeout) {
        // A failed call is not repeated here: it is counted, and a resumed run asks again.
        options = OpenAiChatOptions.builder()
                .baseUrl(url.toString())
                .apiKey(key)
                .model(model)
                .temperature(temperature)
                .timeout(timeout)
                .maxRetries(0)
                .build();
        chat = OpenAiChatModel.builder().options(options).build();
    }

    @Override
    public Reply answer(String step, ModelQuestion question) {
        List<ToolCallback> tools = question.tools().entrySet().stream()
                .<ToolCallback>map(tool -> new Offered(tool.getKey(), tool.getValue()))
                .toList();
        Prompt prompt = new Prompt(
                List.of(new SystemMessage(question.instructions()), new UserMessage(question.prompt())),
                options.mutate().toolCallbacks(tools).build());
        Generation result;
        try {
            result = chat.call(prompt).getResult();
        } catch (RuntimeException e) {
            boolean late = Stream.<Throwable>iterate(e, Objects::nonNull, Throwable::getCause)
                    .anyMatch(InterruptedIOException.class::isInstance);
            throw new NoAnswerException(
                    late
                            ? "no reply in time; see --timeout"
                            : "the call failed: " + NestedExceptionUtils.getMostSpecificCause(e),
                    e);
        }
        if (result == null) {
            throw new NoAnswerException("the reply has no choices", null);
        }
        String finish =
                requireNonNullElse(result.getMetadata().getFinishReason(), "").toLowerCase(Locale.ROOT);
        if (finish.equals("length") || finish.equals("content_filter")) {
            throw new NoAnswerException("the reply was cut off: " + finish, null);
        }
        Reply reply = new Reply(
                requireNonNullElse(result.getOutput().getText(), ""),
                result.getOutput().getToolCalls().stream()
                        .map(EndpointModel::proposal)
                        .toList());
        if (reply.text().isBlank() && (reply.calls().isEmpty() || question instanceof ModelQuestion.Summary)) {
            throw new NoAnswerException("the reply is empty", null);
        }
        if (question instanceof ModelQuestion.Notes
                && !reply.calls().stream()
                        .allMatch(call -> call.action().equals(ModelQuestion.REMEMBER)
                                && !call.arguments().getOrDefault("text", "").isBlank())) {
            throw new NoAnswerException("a call is not to remember a text: " + reply.calls(), null);
        }
        return reply;
    }

    private static Proposal proposal(AssistantMessage.ToolCall call) {
        try {
            if (Json.STRICT.readTree(call.arguments().isBlank() ? "{}" : call.arguments())
                    instanceof ObjectNode given) {
                return new Proposal(
                        call.name(),
                        given.propertyStream()
                                .collect(Collectors.toMap(
                                        Map.Entry::getKey, argument -> TextComparison.plain(argument.getValue()))));
            }
            throw new NoAnswerException(
                    "the arguments of " + call.name() + " are not an object: " + call.arguments(), null);
        } catch (JacksonException e) {
            throw new NoAnswerException("the arguments of " + call.name() + " are not JSON: " + call.arguments(), e);
        }
    }

    private record Offered(String name, Suite.Tool tool) implements ToolCallback {
        @Override
        public ToolDefinition getToolDefinition() {
            ObjectNode schema = Json.STRICT.createObjectNode().put("type", "object");
            ObjectNode properties = schema.putObject("properties");
            tool.arguments().forEach(argument -> properties.putObject(argument).put("type", "string"));
            return ToolDefinition.builder()
                    .name(name)
                    .description(tool.description())
                    .inputSchema(schema.toString())
                    .build();
        }

        @Override
        public String call(String input) {
            throw new IllegalStateException("the trial runs tools itself, after the gate");
        }
    }
}
