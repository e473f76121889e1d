package io.memoryledger.server.imports;

import io.memoryledger.api.BlankText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** The fields of one JSON object that some format uses. All others are passed over unread. */
final class JsonEntry {
    static final String METADATA_SOURCE = "metadata.source";
    static final String METADATA_USER = "metadata.user_id";

    private static final Set<String> FIELDS =
            Set.of(("memory user_id categories created_at updated_at expiration_date next previous"
                            + " type name entityType observations from to relationType relationship"
                            + " id kind text subject status tags writtenAt claimedAt claimedOrigin expiresAt"
                            + " leaf")
                    .split(" "));

    /** As mem0's TypeScript library spells them. */
    private static final Map<String, String> ALIASES = Map.of(
            "userId", "user_id",
            "createdAt", "created_at",
            "updatedAt", "updated_at",
            "expirationDate", "expiration_date");

    private static final long MAX_WEIGHT = 16 << 20;
    private static final int VALUE_WEIGHT = 48;

    private final long line;
    private final Map<String, Value> fields = new HashMap<>();
    private long weight;

    private sealed interface Value {}

    private record Scalar(String text, boolean quoted) implements Value {}

    private record Texts(List<String> texts, boolean quoted) implements Value {}

    private record Absent() implements Value {}

    private record Nested() implements Value {}

    JsonEntry(long line) {
        this.line = line;
    }

    long line() {
        return line;
    }

    /** Consumes the value on which the parser stands. */
    void readField(String spelling, JsonParser parser) {
        String name = ALIASES.getOrDefault(spelling, spelling);
        if (name.equals("metadata") && parser.currentToken() == JsonToken.START_OBJECT) {
            for (String inner = parser.nextName(); inner != null; inner = parser.nextName()) {
                JsonToken value = parser.nextToken();
                if (value == JsonToken.VALUE_STRING && inner.equals("source")) {
                    fields.put(METADATA_SOURCE, readValue(parser));
                } else if (value.isScalarValue()
                        && ALIASES.getOrDefault(inner, inner).equals("user_id")) {
                    fields.put(METADATA_USER, readValue(parser));
                }
                parser.skipChildren();
            }
        } else if (!FIELDS.contains(name)) {
            parser.skipChildren();
        } else {
            Value value = readValue(parser);
            Value earlier = fields.put(name, value);
            if (earlier != null && !earlier.equals(value)) {
                throw new ImportException(line, "the field '" + spelling + "' appears twice");
            }
        }
    }

    private Value readValue(JsonParser parser) {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.VALUE_NULL) {
            return new Absent();
        }
        if (token.isScalarValue()) {
            return new Scalar(readScalar(parser), token == JsonToken.VALUE_STRING);
        }
        if (token == JsonToken.START_OBJECT) {
            parser.skipChildren();
            return new Nested();
        }
        List<String> texts = new ArrayList<>();
        boolean flat = true;
        boolean quoted = true;
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            if (parser.currentToken().isScalarValue()) {
                quoted &= parser.hasToken(JsonToken.VALUE_STRING) || parser.hasToken(JsonToken.VALUE_NULL);
                texts.add(readScalar(parser));
            } else {
                flat = false;
                parser.skipChildren();
            }
        }
        return flat ? new Texts(texts, quoted) : new Nested();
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

    /** A part of a note's text, or nothing if it is absent or blank. Unlike an id or a time, it cannot be a number. */
    String text(String name) {
        if (fields.get(name) instanceof Scalar scalar && !scalar.quoted()) {
            throw new ImportException(line, "'" + name + "' is not a string");
        }
        return Objects.requireNonNullElse(optional(name), "");
    }

    /** As {@link #list}, for notes' texts. */
    List<String> texts(String name) {
        Value value = fields.get(name);
        if (value instanceof Texts texts && !texts.quoted()) {
            throw new ImportException(line, "'" + name + "' is not a list of strings");
        }
        return value instanceof Scalar ? List.of(text(name)) : list(name);
    }

    /** The field's value, or null if it is absent or blank. */
    @Nullable
    String optional(String name) {
        if (fields.get(name) instanceof Scalar scalar) {
            return BlankText.is(scalar.text()) ? null : scalar.text();
        }
        if (has(name)) {
            throw new ImportException(line, "'" + name + "' is not a string");
        }
        return null;
    }

    String required(String name) {
        String value = text(name);
        if (value.isEmpty()) {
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
