package io.memoryledger.server.imports;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** The fields of one JSON object that some format uses. All others are passed over unread. */
final class JsonEntry {
    static final String METADATA_SOURCE = "metadata.source";

    private static final Set<String> FIELDS =
            Set.of(("memory user_id categories created_at updated_at expiration_date next previous"
                            + " type name entityType observations from to relationType relationship"
                            + " id kind text subject status tags writtenAt claimedAt claimedOrigin expiresAt"
                            + " leaf")
                    .split(" "));
    private static final long MAX_WEIGHT = 16 << 20;
    private static final int VALUE_WEIGHT = 48;

    private final long line;
    private final Map<String, Value> fields = new HashMap<>();
    private long weight;

    private sealed interface Value {}

    private record Scalar(String text) implements Value {}

    private record Texts(List<String> texts) implements Value {}

    private record Absent() implements Value {}

    private record Nested() implements Value {}

    JsonEntry(long line) {
        this.line = line;
    }

    long line() {
        return line;
    }

    /** Consumes the value on which the parser stands. */
    void readField(String name, JsonParser parser) {
        if (name.equals("metadata") && parser.currentToken() == JsonToken.START_OBJECT) {
            for (String inner = parser.nextName(); inner != null; inner = parser.nextName()) {
                if (parser.nextToken() == JsonToken.VALUE_STRING && inner.equals("source")) {
                    fields.put(METADATA_SOURCE, readValue(parser));
                }
                parser.skipChildren();
            }
        } else if (!FIELDS.contains(name)) {
            parser.skipChildren();
        } else if (fields.put(name, readValue(parser)) != null) {
            throw new ImportException(line, "the field '" + name + "' appears twice");
        }
    }

    private Value readValue(JsonParser parser) {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.VALUE_NULL) {
            return new Absent();
        }
        if (token.isScalarValue()) {
            return new Scalar(readScalar(parser));
        }
        if (token == JsonToken.START_OBJECT) {
            parser.skipChildren();
            return new Nested();
        }
        List<String> texts = new ArrayList<>();
        boolean flat = true;
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            if (parser.currentToken().isScalarValue()) {
                texts.add(readScalar(parser));
            } else {
                flat = false;
                parser.skipChildren();
            }
        }
        return flat ? new Texts(texts) : new Nested();
    }

    private String readScalar(JsonParser parser) {
        String text = parser.currentToken() == JsonToken.VALUE_NULL ? "" : parser.getString();
        weight += VALUE_WEIGHT + text.length();
        if (weight > MAX_WEIGHT) {
            throw new ImportException(line, "one entry takes over 16 MiB. Split it");
        }
        return text;
    }

    /** Whether the field is there, even as null. */
    boolean mentions(String name) {
        return fields.containsKey(name);
    }

    boolean has(String name) {
        return mentions(name) && !(fields.get(name) instanceof Absent);
    }

    /** Whether this is a memory itself, and not just a wrapper around some. */
    boolean hasContent() {
        return has("memory") || has("text") || has("observations");
    }

    /** The field's value, or null if it is absent or blank. */
    @Nullable
    String optional(String name) {
        if (fields.get(name) instanceof Scalar scalar) {
            return NoteSink.isBlank(scalar.text()) ? null : scalar.text();
        }
        if (has(name)) {
            throw new ImportException(line, "'" + name + "' is not a string");
        }
        return null;
    }

    String required(String name) {
        String value = optional(name);
        if (value == null) {
            throw new ImportException(line, "'" + name + "' is missing or blank");
        }
        return value;
    }

    /** The field's values; a lone string counts as a list of one. */
    List<String> list(String name) {
        Value value = fields.get(name);
        if (value instanceof Nested) {
            throw new ImportException(line, "'" + name + "' is not a list of strings");
        }
        if (value instanceof Scalar scalar) {
            return List.of(scalar.text());
        }
        return value instanceof Texts texts ? texts.texts() : List.of();
    }
}
