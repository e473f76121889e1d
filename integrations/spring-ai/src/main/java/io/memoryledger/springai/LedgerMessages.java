package io.memoryledger.springai;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.BlankText;
import io.memoryledger.api.Json;
import io.memoryledger.api.model.Message;
import io.memoryledger.api.proof.Sha256;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage.ToolResponse;
import org.springframework.ai.content.Media;
import org.springframework.ai.document.Document;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Puts what Spring AI has into the ledger's shape. */
final class LedgerMessages {
    /** At four bytes each, these fit the default limits on a query and on an origin. */
    private static final int LONGEST_LABEL = 4_000;

    /** What the ledger refuses in a text, though a model may well be shown it. */
    private static final Pattern UNSTORABLE = Pattern.compile("[\\x00\\p{Cs}]");

    private LedgerMessages() {}

    static Message ofReply(AssistantMessage reply) {
        List<Map<String, String>> calls = reply.getToolCalls().stream()
                .map(call -> Map.of(
                        "id", storable(call.id()),
                        "name", storable(call.name()),
                        "arguments", storable(call.arguments())))
                .toList();
        return read(Map.of("role", "assistant", "content", storable(reply.getText()), "toolCalls", calls));
    }

    static Message ofResult(ToolResponse result) {
        Message named = Message.tool(storable(result.name()), storable(decoded(result.responseData())));
        String call = label(result.id());
        return new Message(
                named.role(), named.content(), label(named.name()), null, null, List.of(), call, null, null, null);
    }

    /** No provider allows a colon in a tool's name, so no tool shares these two channels. */
    static Message ofAdvisorText(String text) {
        return Message.tool("advisor:text", storable(text));
    }

    static Message ofDocument(Document document) {
        Message message = Message.tool("advisor:document", storable(document.getText()));
        String origin = label(Objects.toString(document.getMetadata().get("source"), document.getId()));
        return origin == null ? message : message.from(origin);
    }

    /** The ledger stores nothing of an attachment, so a digest is enough for it to know one again. */
    static Message ofMedia(Media media) {
        byte[] data = media.getData() instanceof byte[] bytes
                ? bytes
                : media.getData().toString().getBytes(UTF_8);
        Map<String, String> part =
                Map.of("type", "file", "sha256", HexFormat.of().formatHex(Sha256.of(data)));
        return read(Map.of("role", "user", "content", List.of(part)));
    }

    /** Spring AI writes a tool's String as JSON. With the quotes and escapes, it would be no copy of the same text. */
    static String decoded(@Nullable String result) {
        if (result == null || !result.startsWith("\"")) {
            return requireNonNullElse(result, "");
        }
        try {
            JsonNode json = Json.STRICT.readTree(result);
            return json.isString() ? json.stringValue() : result;
        } catch (JacksonException notJson) {
            return result;
        }
    }

    static String storable(@Nullable String text) {
        return UNSTORABLE.matcher(requireNonNullElse(text, "")).replaceAll("\uFFFD");
    }

    /** The start of a text, for a field that takes no long or blank one. */
    static @Nullable String label(@Nullable String text) {
        String whole = requireNonNullElse(text, "").strip();
        String start = storable(whole.substring(0, Math.min(whole.length(), LONGEST_LABEL)));
        return BlankText.is(start) ? null : start;
    }

    private static Message read(Map<String, ?> fields) {
        return Json.STRICT.convertValue(fields, Message.class);
    }
}
