package io.memoryledger.server.imports;

import io.memoryledger.api.BlankText;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells from an entry's fields which system wrote it, and turns it into notes. */
final class JsonNotes {
    private final JsonEntry entry;
    private final NoteSink sink;
    private final long line;

    private JsonNotes(JsonEntry entry, NoteSink sink) {
        this.entry = entry;
        this.sink = sink;
        this.line = entry.line();
    }

    /** The list is the name of the array that held the entry, or empty. */
    static void convert(JsonEntry entry, String list, NoteSink sink) {
        new JsonNotes(entry, sink).convert(list);
    }

    private void convert(String list) {
        if (entry.has("leaf")) {
            throw new ImportException(line, "this is an audit export. Import what 'ledger export --subject' writes");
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
            sink.skip(line, "mem0's graph relations are left out, since they restate its memories");
        } else if (list.equals("entities")) {
            entity();
        } else if (list.equals("relations") || (entry.has("from") && entry.has("to"))) {
            relation();
        } else {
            throw new ImportException(
                    line, "the entry has none of 'memory', 'text', 'observations' and 'relationType'");
        }
    }

    private boolean isType(String type) {
        return type.equalsIgnoreCase(entry.optional("type"));
    }

    private void mem0(String textField) {
        sink.found(ImportFormat.MEM0, line);
        sink.add(new ImportedNote(
                entry.text(textField),
                tags("categories"),
                claimedTime("created_at", "updated_at"),
                entry.optional(JsonEntry.METADATA_SOURCE),
                entry.optional(entry.has("user_id") ? "user_id" : JsonEntry.METADATA_USER),
                expiry("expiration_date"),
                line));
    }

    private void ledgerMemory() {
        sink.found(ImportFormat.LEDGER_EXPORT, line);
        String status = entry.optional("status");
        if (status != null && !status.equalsIgnoreCase("active")) {
            sink.skip(line, "memories that are not active are left out");
            return;
        }
        if (!entry.mentions("text")) {
            throw new ImportException(line, "'text' is missing");
        }
        sink.add(new ImportedNote(
                entry.text("text"),
                tags("tags"),
                claimedTime("claimedAt", "writtenAt"),
                entry.optional("claimedOrigin"),
                entry.optional("subject"),
                expiry("expiresAt"),
                line));
    }

    private void entity() {
        sink.found(ImportFormat.MCP_GRAPH, line);
        String name = NoteSink.label(entry.required("name"), "the entity's name", line);
        List<String> tags = tags("entityType");
        List<String> observations = entry.texts("observations");
        if (observations.isEmpty()) {
            sink.warn(line, "an entity with no observations gives no note");
        }
        for (String observation : observations) {
            String text = BlankText.is(observation) ? "" : name + ": " + observation;
            sink.add(ImportedNote.plain(text, tags, line));
        }
    }

    private void relation() {
        sink.found(ImportFormat.MCP_GRAPH, line);
        String text = String.join(" ", entry.required("from"), entry.required("relationType"), entry.required("to"));
        sink.add(ImportedNote.plain(text, List.of(), line));
    }

    private List<String> tags(String field) {
        return entry.list(field).stream()
                .filter(tag -> !BlankText.is(tag))
                .distinct()
                .toList();
    }

    private @Nullable Instant claimedTime(String field, String fallback) {
        String value = entry.optional(entry.has(field) ? field : fallback);
        if (value == null) {
            return null;
        }
        Instant time = FileTimes.parse(value);
        if (time == null) {
            sink.warn(line, "a time is not in ISO 8601, so its note comes in without one");
        }
        return time;
    }

    // Dropping an expiry would keep a memory for ever, so a bad one stops the import.
    private @Nullable Instant expiry(String field) {
        String value = entry.optional(field);
        Instant time = value == null ? null : FileTimes.parse(value);
        if (value != null && time == null) {
            throw new ImportException(line, "'" + field + "' is not an ISO 8601 time");
        }
        return time;
    }
}
