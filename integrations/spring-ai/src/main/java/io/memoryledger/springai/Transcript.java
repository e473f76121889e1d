package io.memoryledger.springai;

import java.util.List;
import java.util.stream.Stream;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage.ToolResponse;
import org.springframework.ai.chat.messages.UserMessage;

/** A prompt's messages: its history, which ends with the model's last reply, and what is new since. */
final class Transcript {
    private final List<Message> messages;
    private final List<Message> history;
    private final List<Message> added;

    Transcript(List<Message> messages) {
        int end = messages.size();
        // A prompt may end with the start of the reply that the host wants, and what is new comes before that.
        while (end > 0 && messages.get(end - 1) instanceof AssistantMessage) {
            end--;
        }
        while (end > 0 && !(messages.get(end - 1) instanceof AssistantMessage)) {
            end--;
        }
        this.messages = messages;
        this.history = messages.subList(0, end);
        this.added = messages.subList(end, messages.size());
    }

    boolean hasHistory() {
        return messages.stream().anyMatch(AssistantMessage.class::isInstance);
    }

    /** The system prompt is the host's own, and is left out. */
    List<String> history() {
        return Stream.concat(history.stream(), added.stream().filter(AssistantMessage.class::isInstance))
                .filter(message -> !(message instanceof SystemMessage))
                .flatMap(Transcript::texts)
                .toList();
    }

    List<String> newUserTexts() {
        return added.stream()
                .filter(UserMessage.class::isInstance)
                .flatMap(Transcript::texts)
                .toList();
    }

    /** What to recall by: the user's new messages or, in a turn that has none, their last. */
    String question() {
        List<String> texts = newUserTexts();
        return texts.isEmpty()
                ? history.stream()
                        .filter(UserMessage.class::isInstance)
                        .flatMap(Transcript::texts)
                        .reduce("", (earlier, later) -> later)
                : String.join("\n", texts);
    }

    /** There are some only where the host runs tools itself, between requests. */
    List<ToolResponse> newToolResults() {
        return added.stream()
                .flatMap(message ->
                        message instanceof ToolResponseMessage tools ? tools.getResponses().stream() : Stream.empty())
                .toList();
    }

    private static Stream<String> texts(Message message) {
        return message instanceof ToolResponseMessage tools
                ? tools.getResponses().stream().map(ToolResponse::responseData)
                : Stream.ofNullable(message.getText());
    }
}
