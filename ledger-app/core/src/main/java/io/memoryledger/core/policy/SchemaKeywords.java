package io.memoryledger.core.policy;

import com.networknt.schema.SpecificationVersion;
import com.networknt.schema.dialect.Dialect;
import io.memoryledger.core.content.TextComparison;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Finds what a new schema seems to check and would not: JSON Schema itself ignores whatever it does not know. */
final class SchemaKeywords {
    /** Each has a schema or a list of them. */
    private static final Set<String> WITH_SCHEMAS = Set.of(
            "allOf",
            "anyOf",
            "oneOf",
            "not",
            "if",
            "then",
            "else",
            "items",
            "prefixItems",
            "additionalItems",
            "unevaluatedItems",
            "contains",
            "additionalProperties",
            "unevaluatedProperties",
            "propertyNames",
            "contentSchema");

    private static final Set<String> WITH_NAMED_SCHEMAS =
            Set.of("properties", "patternProperties", "dependentSchemas", "dependencies", "$defs", "definitions");

    /** The validator's own, which no draft has. */
    private static final Set<String> NOT_STANDARD = Set.of("notAllowed", "exampleSetFlag", "true", "false");

    private SchemaKeywords() {}

    /** Throws {@link IllegalArgumentException}, naming the place. */
    static void check(JsonNode schema, SpecificationVersion draft) {
        Dialect dialect = SchemaFormats.DRAFTS.stream()
                .filter(each -> each.getSpecificationVersion() == draft)
                .findFirst()
                .orElseThrow();
        check(schema, dialect, "");
    }

    private static void check(JsonNode schema, Dialect dialect, String path) {
        for (int i = 0; schema.isArray() && i < schema.size(); i++) {
            check(schema.get(i), dialect, path + "/" + i);
        }
        for (Map.Entry<String, JsonNode> field : schema.properties()) {
            String keyword = field.getKey();
            JsonNode value = field.getValue();
            String place = path + "/" + keyword;
            if (!dialect.getKeywords().containsKey(keyword) || NOT_STANDARD.contains(keyword)) {
                throw new IllegalArgumentException(place + " is an unknown keyword");
            } else if (keyword.equals("format") && !SchemaFormats.STANDARD.contains(TextComparison.plain(value))) {
                throw new IllegalArgumentException(place + " is the unknown format " + value);
            } else if (keyword.equals("pattern")) {
                checkPattern(TextComparison.plain(value), place);
            } else if (keyword.equals("patternProperties")) {
                value.propertyNames().forEach(pattern -> checkPattern(pattern, place));
            }
            if (WITH_SCHEMAS.contains(keyword)) {
                check(value, dialect, place);
            } else if (WITH_NAMED_SCHEMAS.contains(keyword)) {
                value.forEachEntry((name, child) -> check(child, dialect, place + "/" + name));
            }
        }
    }

    private static void checkPattern(String pattern, String place) {
        try {
            EcmaPattern.compile(pattern);
        } catch (IllegalArgumentException e) {
            String cause = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
            throw new IllegalArgumentException(place + " is not a usable ECMA-262 pattern: " + cause, e);
        }
    }
}
