package io.memoryledger.core.conversation;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.BlankText;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.model.Message;
import io.memoryledger.api.model.Role;
import io.memoryledger.core.content.TextComparison;
import io.memoryledger.core.conversation.MessagePart.Form;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads one message in OpenAI's or Anthropic's shape into its parts, or refuses it with its index and the cause. */
final class MessageReader {
    private static final Map<String, Role> ROLES = Map.of(
            "user",
            Role.USER,
            Message.UNKNOWN_USER,
            Role.USER,
            "assistant",
            Role.ASSISTANT,
            "system",
            Role.SYSTEM,
            "developer",
            Role.SYSTEM,
            "tool",
            Role.TOOL,
            "function",
            Role.TOOL);
    private static final Set<String> TEXTS = Set.of("text", "input_text", "output_text", "refusal");
    private static final Set<String> THOUGHTS = Set.of("thinking", "redacted_thinking");
    private static final Set<String> ATTACHMENTS = Set.of(
            "image", "image_url", "input_image", "input_audio", "file", "input_file", "document", "search_result");
    private static final int LONGEST_SHOWN = 40;

    private final int index;
    private final Message message;
    private final Role role;
    private final UnaryOperator<String> withoutBlocks;
    private final List<MessagePart> inputs = new ArrayList<>();
    private final List<String> texts = new ArrayList<>();
    private final List<MessagePart> calls = new ArrayList<>();

    MessageReader(int index, Message message, UnaryOperator<String> withoutBlocks) {
        this.withoutBlocks = withoutBlocks;
        this.index = index;
        this.message = message;
        Role known = ROLES.get(message.role().strip().toLowerCase(Locale.ROOT));
        if (known == null) {
            throw invalid(".role: " + shown(message.role())
                    + " is none of user, assistant, system, developer, tool and function");
        }
        role = known;
    }

    /** What a message brings in comes before its words, which are then exposed to it. */
    List<MessagePart> parts(boolean mayBeEmpty) {
        JsonNode content = message.content();
        if (role == Role.TOOL) {
            readResult(content, message.name(), message.toolCallId());
        } else if (message.toolCallId() != null) {
            throw invalid(".tool_call_id: only a tool's message has one");
        } else if (content != null) {
            readContent(content);
        }
        Optional.ofNullable(message.audio()).ifPresent(audio -> attach("audio", audio));
        Optional.ofNullable(message.refusal()).map(TextComparison::plain).ifPresent(texts::add);
        for (int i = 0; i < message.toolCalls().size(); i++) {
            JsonNode call = message.toolCalls().get(i);
            readCall(
                    call.has("function") ? call.get("function") : call.has("custom") ? call.get("custom") : call,
                    stringIn(call, "id"),
                    ".tool_calls[" + i + "]");
        }
        Optional.ofNullable(message.functionCall()).ifPresent(call -> readCall(call, null, ".function_call"));

        List<MessagePart> parts = new ArrayList<>(inputs);
        String given = joined(texts);
        String text = withoutBlocks.apply(given);
        if (!text.isEmpty()) {
            parts.add(new MessagePart(index, message, Form.TEXT, role, text, message.name(), null, null));
        }
        parts.addAll(calls);
        // Models and tools do answer with nothing, and a history that has such a message must still be taken.
        if (!mayBeEmpty && parts.isEmpty() && given.isEmpty() && (role == Role.USER || role == Role.SYSTEM)) {
            throw invalid(".content is empty");
        }
        return parts;
    }

    private void readContent(JsonNode content) {
        if (!content.isArray()) {
            readPart(content, ".content");
            return;
        }
        for (int i = 0; i < content.size(); i++) {
            readPart(content.get(i), ".content[" + i + "]");
        }
    }

    private void readPart(JsonNode part, String path) {
        String type = typeOf(part);
        if (part.isString() || TEXTS.contains(type)) {
            texts.add(textOf(part).orElseThrow(() -> invalid(path + " has no text")));
        } else if (ATTACHMENTS.contains(type)) {
            attach(type, part);
        } else if (type.endsWith("tool_result")) {
            readResult(part.get("content"), null, stringIn(part, "tool_use_id"));
        } else if (type.endsWith("tool_use")) {
            readCall(part, stringIn(part, "id"), path);
        } else if (type.isEmpty()) {
            throw invalid(path + " is neither a string nor a content part with a type");
        } else if (role != Role.ASSISTANT || !THOUGHTS.contains(type)) {
            throw invalid(path + ": the ledger cannot read a part of the type " + shown(type) + " here");
        }
    }

    /** A tool may answer with any JSON, which is kept as its text. */
    private void readResult(@Nullable JsonNode content, @Nullable String tool, @Nullable String callId) {
        List<String> said = new ArrayList<>();
        if (content != null && !content.isNull()) {
            boolean inParts = content.isArray()
                    && content.valueStream().anyMatch(part -> TEXTS.contains(typeOf(part)) || isAttachment(part));
            for (JsonNode part : inParts ? content.values() : List.of(content)) {
                if (inParts && isAttachment(part)) {
                    attach(typeOf(part), part);
                } else {
                    said.add((inParts ? textOf(part) : Optional.<String>empty())
                            .orElseGet(() -> TextComparison.plain(part)));
                }
            }
        }
        String text = withoutBlocks.apply(joined(said));
        // Even an empty answer tells the conversation something.
        inputs.add(new MessagePart(
                index,
                message,
                text.isEmpty() ? Form.EMPTY_RESULT : Form.TEXT,
                Role.TOOL,
                text.isEmpty() ? "[empty]" : text,
                tool,
                callId,
                null));
    }

    private void readCall(JsonNode call, @Nullable String id, String path) {
        String tool = stringIn(call, "name");
        if (role != Role.ASSISTANT) {
            throw invalid(path + ": only an assistant's message calls a tool");
        }
        if (tool == null) {
            throw invalid(path + " names no tool");
        }
        String arguments = Stream.of("arguments", "input")
                .filter(call::hasNonNull)
                .map(field -> TextComparison.plain(call.get(field)))
                .findFirst()
                .orElse("");
        calls.add(new MessagePart(index, message, Form.TOOL_CALL, role, tool + "(" + arguments + ")", tool, id, null));
    }

    private void attach(String type, JsonNode unread) {
        inputs.add(new MessagePart(index, message, Form.ATTACHMENT, Role.TOOL, "[" + type + "]", null, null, unread));
    }

    private static boolean isAttachment(JsonNode part) {
        return ATTACHMENTS.contains(typeOf(part));
    }

    private static String typeOf(JsonNode part) {
        return requireNonNullElse(stringIn(part, "type"), "").toLowerCase(Locale.ROOT);
    }

    private static Optional<String> textOf(JsonNode part) {
        String type = typeOf(part);
        JsonNode text = TEXTS.contains(type) ? part.path(type.equals("refusal") ? type : "text") : part;
        return text.isString() ? Optional.of(text.stringValue()) : Optional.empty();
    }

    private static @Nullable String stringIn(JsonNode object, String field) {
        JsonNode value = object.path(field);
        return value.isString() && !BlankText.is(value.stringValue()) ? value.stringValue() : null;
    }

    private static String joined(List<String> texts) {
        return texts.stream().filter(text -> !BlankText.is(text)).collect(Collectors.joining("\n\n"));
    }

    private static String shown(String word) {
        return word.length() > LONGEST_SHOWN ? "that name" : "'" + word + "'";
    }

    private LedgerException invalid(String rest) {
        return RefusalCode.INVALID_REQUEST.because("messages[" + index + "]" + rest);
    }
}
