package io.memoryledger.server.imports;

import io.memoryledger.api.Json;
import io.memoryledger.core.content.TextComparison;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * A Letta agent file. It holds {@code agents} and their {@code blocks}, or in its first layout is one agent with its
 * {@code core_memory}. Blocks become notes, and messages a conversation. Tools, settings and secrets are not read.
 */
final class LettaFile {
    private static final Set<String> OWN_EVENTS = Set.of("heartbeat", "login", "system_alert");

    private LettaFile() {}

    static boolean is(JsonEntry entry) {
        return entry.get("core_memory").isArray() || (entry.get("agents").isArray() && entry.mentions("blocks"));
    }

    static void read(JsonEntry file, NoteSink sink) {
        sink.found(ImportFormat.LETTA, file.line());
        List<JsonEntry> agents = file.has("agents")
                ? file.list("agents").stream().map(file::nested).toList()
                : List.of(file);
        Stream.concat(file.list("blocks").stream(), agents.stream().flatMap(agent -> Stream.of(
                                "core_memory", "memory_blocks")
                        .flatMap(list -> agent.list(list).stream())))
                .forEach(block -> block(file.nested(block), sink));
        agents.forEach(agent -> messages(agent, sink));
        file.list("files").forEach(attached -> sink.skip(file.line(), "an agent's attached files are left out"));
    }

    /** Agents write their blocks as Markdown. */
    private static void block(JsonEntry block, NoteSink sink) {
        String label = NoteSink.label(block.required("label"), "a block's label", block.line());
        Instant at = block.time(sink, "updated_at", "created_at");
        NoteSink notes = new NoteSink(
                note -> sink.add(ImportedNote.dated(label + ": " + note.text(), List.of(label), at, block.line())),
                conversation -> {});
        try {
            MarkdownChunks.read(new StringReader(block.text("value")), notes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Ids are counted from 0 in each file, so an agent is known by its name and its first message's time. */
    private static void messages(JsonEntry agent, NoteSink sink) {
        String begun = agent.get("messages").at("/0/created_at").asString("");
        var conversation = new ImportedConversation("letta:" + begun + ":" + agent.text("name"), agent.line());
        for (JsonNode json : agent.list("messages")) {
            JsonEntry message = agent.nested(json);
            Instant at = message.time(sink, "created_at");
            String text = ImportedConversation.textOf(message.get("content"));
            switch (message.required("role").strip().toLowerCase(Locale.ROOT)) {
                case "user" -> conversation.user(unpacked(text), at);
                case "tool" -> conversation.read(message.optional("name"), text, null, at);
                case "system" -> {}
                default -> conversation.assistant(text, at);
            }
            for (JsonNode call : message.list("tool_calls")) {
                JsonEntry function = agent.nested(call.path("function"));
                conversation.assistant(
                        function.text("name") + "(" + TextComparison.plain(function.get("arguments")) + ")", at);
            }
        }
        sink.add(conversation);
    }

    /** Letta wraps what the user said in JSON, and sends events of its own in the same way. */
    private static String unpacked(String text) {
        JsonNode event;
        try {
            event = Json.STRICT.readTree(text);
        } catch (JacksonException e) {
            return text;
        }
        String type = event.path("type").asString("");
        return type.equals("user_message")
                ? event.path("message").asString(text)
                : OWN_EVENTS.contains(type) ? "" : text;
    }
}
