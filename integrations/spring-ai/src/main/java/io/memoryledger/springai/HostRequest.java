package io.memoryledger.springai;

import static java.util.Objects.requireNonNullElse;

import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.messages.Message;

/** What the host itself asked, before any advisor added to it. */
record HostRequest(
        @Nullable String subject,
        String conversation,
        List<String> records,
        List<String> systemTexts,
        List<String> userTexts) {

    static HostRequest of(ChatClientRequest request) {
        Object conversation = request.context().get(ChatMemory.CONVERSATION_ID);
        if (conversation == null || conversation.toString().isBlank()) {
            throw new IllegalArgumentException(
                    "Name the conversation with the advisor parameter ChatMemory.CONVERSATION_ID");
        }
        Object records = requireNonNullElse(request.context().get(LedgerAdvisor.RECORDS), List.of());
        return new HostRequest(
                Objects.toString(request.context().get(LedgerAdvisor.SUBJECT), null),
                conversation.toString(),
                (records instanceof Collection<?> many ? many : List.of(records))
                        .stream().map(Object::toString).toList(),
                textsOf(request.prompt().getSystemMessages()),
                textsOf(request.prompt().getUserMessages()));
    }

    /** The system text that advisors add to, or an empty one. */
    String firstSystemText() {
        return systemTexts.isEmpty() ? "" : systemTexts.get(0);
    }

    /** The user's text that advisors add to, or an empty one. */
    String lastUserText() {
        return userTexts.isEmpty() ? "" : userTexts.get(userTexts.size() - 1);
    }

    private static List<String> textsOf(List<? extends Message> messages) {
        return messages.stream()
                .map(message -> requireNonNullElse(message.getText(), ""))
                .toList();
    }
}
