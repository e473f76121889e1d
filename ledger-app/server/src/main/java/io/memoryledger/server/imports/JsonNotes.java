package io.memoryledger.server.imports;

import io.memoryledger.api.BlankText;
import io.memoryledger.web.mem0.Entity;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Tells from an entry's fields which system wrote it, and turns it into notes or a conversation. */
record JsonNotes(JsonEntry entry, NoteSink sink) {
    private static final String[] GRAPH_TIMES = {"updated_at", "lastModified", "timestamp", "created_at"};

    /** The list is the name of the array that held the entry, or empty. */
    void convert(String list) {
        if (entry.has("leaf")) {
            throw new ImportException(
                    entry.line(), "this is an audit export. Import what 'ledger export --subject' writes");
        } else if (entry.get("mapping").isObject()) {
            ChatGptExport.read(entry, sink);
        } else if (entry.get("chat_messages").isArray()) {
            ClaudeExport.read(entry, sink);
        } else if (LettaFile.is(entry)) {
            LettaFile.read(entry, sink);
        } else if (entry.mentions("memory")) {
            mem0("memory");
        } else if (entry.has("relationType") || isType("relation")) {
            relation();
        } else if (entry.has("observations") || entry.has("entityType") || isType("entity")) {
            entity();
        } else if (entry.has("kind") && entry.has("status")) {
            ledgerMemory();
        } else if (entry.mentions("text")) {
            // mem0's first releases also called the field "text".
            if (Stream.of("kind", "subject", "status", "writtenAt", "tags", "expiresAt", "claimedAt")
                    .anyMatch(entry::has)) {
                ledgerMemory();
            } else {
                mem0("text");
            }
        } else if (list.equals("relations") && entry.has("relationship")) {
            sink.skip(entry.line(), "mem0's graph relations are left out, since they restate its memories");
        } else if (list.equals("entities")) {
            entity();
        } else if (list.equals("relations") || (entry.has("from") && entry.has("to"))) {
            relation();
        } else {
            throw new ImportException(entry.line(), "the entry is in " + ImportFormat.NONE_OF_THEM);
        }
    }

    private boolean isType(String type) {
        return type.equalsIgnoreCase(entry.optional("type"));
    }

    private void mem0(String textField) {
        sink.found(ImportFormat.MEM0, entry.line());
        if (entry.optional("replaced_by") != null) {
            sink.skip(entry.line(), "memories that another has replaced are left out");
            return;
        }
        JsonEntry inMetadata = entry.nested(entry.get("metadata"));
        Map<String, JsonNode> metadata = metadata();
        List<String> tags = new ArrayList<>(entry.labels("categories"));
        for (Entity entity : List.of(Entity.AGENT, Entity.APP, Entity.RUN)) {
            if (entry.has(entity.field())) {
                JsonNode id = entry.get(entity.field());
                metadata.put(entity.field(), id);
                // So that mem0's clients find it by that id.
                tags.add(entity.tag(id.isContainer() ? id.toString() : id.asString()));
            }
        }
        sink.add(new ImportedNote(
                entry.text(textField),
                tags,
                entry.time(sink, "updated_at", "created_at"),
                inMetadata
                        .get("source")
                        .stringValueOpt()
                        .filter(source -> !BlankText.is(source))
                        .orElse(null),
                (entry.has("user_id") || inMetadata.get("user_id").isContainer() ? entry : inMetadata)
                        .optional("user_id"),
                expiry(
                        entry.optional("expiration_date") == null ? inMetadata : entry,
                        "expiration_date",
                        FileTimes::endOf),
                metadata,
                entry.line()));
    }

    private void ledgerMemory() {
        sink.found(ImportFormat.LEDGER_EXPORT, entry.line());
        String status = entry.optional("status");
        if (status != null && !status.equalsIgnoreCase("active")) {
            sink.skip(entry.line(), "memories that are not active are left out");
            return;
        }
        if (!entry.mentions("text")) {
            throw new ImportException(entry.line(), "'text' is missing");
        }
        sink.add(new ImportedNote(
                entry.text("text"),
                entry.labels("tags"),
                entry.time(sink, "claimedAt", "writtenAt"),
                entry.optional("claimedOrigin"),
                entry.optional("subject"),
                expiry(entry, "expiresAt", FileTimes::parse),
                metadata(),
                entry.line()));
    }

    private void entity() {
        sink.found(ImportFormat.MCP_GRAPH, entry.line());
        String name = NoteSink.label(entry.required("name"), "the entity's name", entry.line());
        List<String> tags = entry.labels("entityType");
        Instant ofEntity = entry.time(sink, GRAPH_TIMES);
        if (entry.list("observations").isEmpty()) {
            sink.warn(entry.line(), "an entity with no observations gives no note");
        }
        for (JsonNode observation : entry.list("observations")) {
            JsonEntry fields = entry.nested(observation);
            JsonNode said =
                    observation.isObject() ? fields.get(fields.mentions("text") ? "text" : "content") : observation;
            if (!said.isString() && !said.isNull()) {
                throw new ImportException(
                        entry.line(), "an observation is not a string, and has no 'text' that is one");
            }
            String text = said.stringValueOpt()
                    .filter(words -> !BlankText.is(words))
                    .map(words -> name + ": " + words)
                    .orElse("");
            Instant own = fields.time(sink, GRAPH_TIMES);
            sink.add(ImportedNote.dated(text, tags, own == null ? ofEntity : own, entry.line()));
        }
    }

    private void relation() {
        sink.found(ImportFormat.MCP_GRAPH, entry.line());
        String text = String.join(" ", entry.required("from"), entry.required("relationType"), entry.required("to"));
        sink.add(ImportedNote.dated(text, List.of(), entry.time(sink, GRAPH_TIMES), entry.line()));
    }

    private Map<String, JsonNode> metadata() {
        Map<String, JsonNode> metadata = new LinkedHashMap<>();
        if (entry.has("metadata") && !entry.get("metadata").isObject()) {
            metadata.put("metadata", entry.get("metadata"));
        }
        entry.get("metadata").properties().forEach(field -> metadata.put(field.getKey(), field.getValue()));
        return metadata;
    }

    // Dropping an expiry would keep a memory for ever, so a bad one stops the import.
    private static @Nullable Instant expiry(JsonEntry entry, String field, Function<String, @Nullable Instant> reader) {
        String value = entry.optional(field);
        Instant time = value == null ? null : reader.apply(value);
        if (value != null && time == null) {
            throw new ImportException(entry.line(), "'" + field + "' is not an ISO 8601 time");
        }
        return time;
    }
}
