package io.memoryledger.core.conversation;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.Json;
import io.memoryledger.api.event.ConversationEvent.ToolCall;
import io.memoryledger.api.event.Digest;
import io.memoryledger.api.model.Role;
import io.memoryledger.core.content.Hasher;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * The digests of messages in one subject's contexts. They do not cover the conversation, so a history keeps its lineage
 * under any name or none.
 */
record ContextDigests(Hasher hasher, String subject) {
    /** Hosts trim a reply, give it a speaker and write its arguments out again. It is still the same reply. */
    Digest of(MessagePart part) {
        boolean reply = part.role() == Role.ASSISTANT;
        return hasher.inContext(
                subject,
                part.form().name(),
                part.role().name(),
                part.form() == MessagePart.Form.TOOL_CALL
                        ? canonicalCall(part)
                        : reply ? part.text().strip() : part.text(),
                reply || part.callId() != null ? null : part.name(),
                part.callId(),
                part.message().origin(),
                part.unread() == null ? null : Hasher.canonical(part.unread()));
    }

    ToolCall callOf(MessagePart part, @Nullable String action) {
        return new ToolCall(hasher.inContext(subject, part.callId()), requireNonNull(part.name()), action);
    }

    private static String canonicalCall(MessagePart part) {
        String tool = requireNonNull(part.name());
        try {
            JsonNode arguments = Json.STRICT.readTree(
                    part.text().substring(tool.length() + 1, part.text().length() - 1));
            return tool
                    + Hasher.canonical(
                            arguments.isObject() ? arguments : arguments.isMissingNode() ? Map.of() : part.text());
        } catch (JacksonException | ArithmeticException | NumberFormatException notJson) {
            return part.text();
        }
    }
}
