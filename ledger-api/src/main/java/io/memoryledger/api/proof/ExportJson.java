package io.memoryledger.api.proof;

import java.util.Set;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;

/** Reads JSON so that no two readers could see different values in it. */
final class ExportJson {
    // One event can list a million ids, and its leaf is a single string.
    private static final int MAX_STRING = 256 << 20;

    static final ObjectReader ONE_VALUE = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(MAX_STRING)
                            .build())
                    .build())
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build()
            .readerFor(JsonNode.class);

    static final ObjectReader NEXT_VALUE = ONE_VALUE.without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private ExportJson() {}

    static void requireOnly(Set<String> fields, JsonNode object, String what) {
        if (!object.isObject()) {
            throw new VerificationException(what + " is not a JSON object");
        }
        for (String name : object.propertyNames()) {
            if (!fields.contains(name)) {
                throw new VerificationException(what + " has the unknown field '" + name + "'");
            }
        }
    }

    static String string(JsonNode object, String field, String what) {
        if (!object.path(field).isString()) {
            throw new VerificationException(what + " has no string '" + field + "'");
        }
        return object.path(field).asString();
    }

    /** Equality in which 1.0 is 1, since tools that pass JSON along respell numbers. */
    static boolean same(JsonNode first, JsonNode second) {
        return first.equals((a, b) -> sameScalar(a, b) ? 0 : 1, second);
    }

    private static boolean sameScalar(JsonNode a, JsonNode b) {
        return (a.isNumber() && b.isNumber()) ? a.decimalValue().compareTo(b.decimalValue()) == 0 : a.equals(b);
    }
}
