package io.memoryledger.server.imports;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.BlankText;
import io.memoryledger.api.Json;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One JSON object of a file, with the line on which it starts. */
record JsonEntry(ObjectNode fields, long line) {
    /** As mem0's TypeScript library, and some graphs, spell them. */
    private static final Map<String, String> ALIASES = Map.of(
            "userId", "user_id",
            "agentId", "agent_id",
            "appId", "app_id",
            "runId", "run_id",
            "createdAt", "created_at",
            "updatedAt", "updated_at",
            "replacedBy", "replaced_by",
            "expirationDate", "expiration_date");

    JsonEntry(long line) {
        this(Json.STRICT.createObjectNode(), line);
    }

    void put(String spelling, JsonNode value) {
        JsonNode earlier = fields.replace(ALIASES.getOrDefault(spelling, spelling), value);
        if (earlier != null && !earlier.equals(value)) {
            throw new ImportException(line, "the field '" + spelling + "' appears twice");
        }
    }

    /** An object inside this one. Anything else has no fields. */
    JsonEntry nested(JsonNode object) {
        JsonEntry nested = new JsonEntry(line);
        object.properties()
                .forEach(field ->
                        nested.fields.set(ALIASES.getOrDefault(field.getKey(), field.getKey()), field.getValue()));
        return nested;
    }

    JsonNode get(String name) {
        return fields.path(name);
    }

    /** Whether the field is there, even as null. */
    boolean mentions(String name) {
        return fields.has(name);
    }

    boolean has(String name) {
        return fields.hasNonNull(name);
    }

    /** Whether this is a memory itself, and not just a wrapper around some. */
    boolean hasContent() {
        return has("memory") || has("text") || has("observations");
    }

    /** A part of a note's text, or nothing if it is absent or blank. Unlike an id or a time, it cannot be a number. */
    String text(String name) {
        if (has(name) && !get(name).isString()) {
            throw new ImportException(line, "'" + name + "' is not a string");
        }
        return requireNonNullElse(optional(name), "");
    }

    String required(String name) {
        String value = text(name);
        if (value.isEmpty()) {
            throw new ImportException(line, "'" + name + "' is missing or blank");
        }
        return value;
    }

    /** The value of the first of these fields that has one that is not blank. */
    @Nullable
    String optional(String... names) {
        for (String name : names) {
            if (get(name).isContainer()) {
                throw new ImportException(line, "'" + name + "' is not a string");
            }
            if (has(name) && !BlankText.is(get(name).asString())) {
                return get(name).asString();
            }
        }
        return null;
    }

    /** The field's values; a lone one counts as a list of one. */
    List<JsonNode> list(String name) {
        if (!has(name)) {
            return List.of();
        }
        return get(name).isArray() ? List.copyOf(get(name).values()) : List.of(get(name));
    }

    /** Distinct, and not blank. */
    List<String> labels(String name) {
        if (list(name).stream().anyMatch(JsonNode::isContainer)) {
            throw new ImportException(line, "'" + name + "' is not a list of strings");
        }
        return list(name).stream()
                .filter(label -> !label.isNull())
                .map(JsonNode::asString)
                .filter(label -> !BlankText.is(label))
                .distinct()
                .toList();
    }

    /** The time in the first of these fields that has a value. */
    @Nullable
    Instant time(NoteSink sink, String... names) {
        String value = optional(names);
        Instant time = value == null ? null : FileTimes.parse(value);
        if (value != null && time == null) {
            sink.warn(line, "a time is not in ISO 8601, so its note comes in without one");
        }
        return time;
    }
}
