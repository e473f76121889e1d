package io.memoryledger.server.imports;

import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One conversation of Claude's {@code conversations.json}. */
final class ClaudeExport {
    private ClaudeExport() {}

    static void read(JsonEntry entry, NoteSink sink) {
        sink.found(ImportFormat.CLAUDE, entry.line());
        var conversation = new ImportedConversation("claude:" + entry.required("uuid"), entry.line());
        for (JsonNode json : entry.list("chat_messages")) {
            JsonEntry message = entry.nested(json);
            Instant at = message.time(sink, "created_at");
            for (JsonNode file : Stream.of("attachments", "files")
                    .flatMap(list -> message.list(list).stream())
                    .toList()) {
                JsonEntry fields = entry.nested(file);
                conversation.read("attachment", fields.text("extracted_content"), fields.optional("file_name"), at);
            }
            // The field "text" repeats the blocks, and is all that older exports have.
            List<JsonNode> blocks = message.list("content").isEmpty() ? message.list("text") : message.list("content");
            for (JsonNode block : blocks) {
                take(
                        message.required("sender"),
                        entry.nested(block),
                        ImportedConversation.textOf(block),
                        at,
                        conversation);
            }
        }
        sink.add(conversation);
    }

    private static void take(
            String sender, JsonEntry block, String text, @Nullable Instant at, ImportedConversation conversation) {
        String type = block.text("type");
        if (type.equals("tool_result")) {
            conversation.read(block.optional("name"), ImportedConversation.textOf(block.get("content")), null, at);
        } else if (type.equals("tool_use")) {
            conversation.assistant(block.text("name") + "(" + block.get("input") + ")", at);
        } else if (sender.equalsIgnoreCase("human") || sender.equalsIgnoreCase("user")) {
            conversation.user(text, at);
        } else {
            conversation.assistant(text, at);
        }
    }
}
