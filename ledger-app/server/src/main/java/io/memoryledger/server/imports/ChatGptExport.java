package io.memoryledger.server.imports;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One conversation of ChatGPT's {@code conversations.json}: a tree of messages, with a branch for each edit and retry. */
final class ChatGptExport {
    private ChatGptExport() {}

    static void read(JsonEntry entry, NoteSink sink) {
        sink.found(ImportFormat.CHATGPT, entry.line());
        JsonNode tree = entry.get("mapping");
        List<String> branch = currentBranch(entry, tree);
        String id = entry.optional("conversation_id", "id");
        var conversation = new ImportedConversation(
                "chatgpt:" + requireNonNullElse(id, branch.isEmpty() ? "" : branch.get(0)), entry.line());
        Instant begun = entry.time(sink, "create_time");
        for (String node : branch) {
            JsonEntry message = entry.nested(tree.path(node).path("message"));
            Instant at = message.time(sink, "create_time");
            take(message, at == null ? begun : at, conversation);
        }
        for (int left = tree.size() - branch.size(); left > 0; left--) {
            sink.skip(entry.line(), "messages that an edit or a retry replaced are left out");
        }
        sink.add(conversation);
    }

    /** The ids from the root to the message that the user last saw, or else to the last one listed. */
    private static List<String> currentBranch(JsonEntry entry, JsonNode tree) {
        String current = entry.optional("current_node");
        if (current == null) {
            current = tree.propertyNames().stream()
                    .filter(id -> tree.path(id).path("children").isEmpty())
                    .reduce((earlier, later) -> later)
                    .orElse(null);
        } else if (!tree.has(current)) {
            throw new ImportException(entry.line(), "a conversation's 'current_node' is not in its 'mapping'");
        }
        Set<String> ids = new LinkedHashSet<>();
        while (current != null && tree.has(current)) {
            if (!ids.add(current)) {
                throw new ImportException(entry.line(), "a conversation's messages are each other's parents");
            }
            current = entry.nested(tree.path(current)).optional("parent");
        }
        List<String> branch = new ArrayList<>(ids);
        Collections.reverse(branch);
        return branch;
    }

    private static void take(JsonEntry message, @Nullable Instant at, ImportedConversation conversation) {
        JsonEntry author = message.nested(message.get("author"));
        JsonEntry content = message.nested(message.get("content"));
        JsonNode metadata = message.get("metadata");
        String text = Stream.of("parts", "text", "result", "user_profile", "user_instructions")
                .map(field -> ImportedConversation.textOf(content.get(field)))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("\n\n"));
        boolean media = content.list("parts").stream().anyMatch(part -> part.has("asset_pointer"));
        if (media || !metadata.path("attachments").isEmpty()) {
            conversation.read(
                    "attachment",
                    "",
                    message.nested(metadata.at("/attachments/0")).optional("name"),
                    at);
        }
        // The app puts text of its own under the user's name, and hides it. Custom instructions are hidden too.
        boolean byApp = metadata.path("is_visually_hidden_from_conversation").asBoolean(false)
                && !content.text("content_type").equals("user_editable_context");
        // The tree's root has no message, and so no role.
        String role = text.isEmpty() ? author.text("role") : author.required("role");
        switch (role.strip().toLowerCase(Locale.ROOT)) {
            case "", "system" -> {}
            case "assistant" -> conversation.assistant(text, at);
            case "user" -> {
                if (!byApp) {
                    conversation.user(text, at);
                } else if (!text.isEmpty()) {
                    conversation.read("hidden", text, null, at);
                }
            }
            default -> conversation.read(author.optional("name"), text, content.optional("url"), at);
        }
    }
}
