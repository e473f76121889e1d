package io.memoryledger.web.gateway;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** The strings in other makers' JSON. */
final class JsonStrings {
    private JsonStrings() {}

    /** Null if it is absent, blank or no string. */
    static @Nullable String in(JsonNode object, String field) {
        JsonNode value = object.path(field);
        return value.isString() && !value.stringValue().isBlank() ? value.stringValue() : null;
    }

    /** Changes each string value in place, at any depth. Gives the number of values that it passed. */
    static long replaceAll(JsonNode container, UnaryOperator<String> change) {
        long values = 1;
        if (container instanceof ObjectNode object) {
            for (var field : object.properties()) {
                values += replaceAll(field.getValue(), change);
                field.setValue(changed(field.getValue(), change));
            }
        } else if (container instanceof ArrayNode array) {
            for (int i = 0; i < array.size(); i++) {
                values += replaceAll(array.get(i), change);
                array.set(i, changed(array.get(i), change));
            }
        }
        return values;
    }

    /** The ledger stores no NUL and no half of a character. A tool that prints one must not end its conversation. */
    static String storable(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) == 0 || Character.isSurrogate(text.charAt(i))) {
                int[] points = text.codePoints()
                        .map(point -> point == 0 || Character.getType(point) == Character.SURROGATE ? 0xFFFD : point)
                        .toArray();
                return new String(points, 0, points.length);
            }
        }
        return text;
    }

    private static JsonNode changed(JsonNode value, UnaryOperator<String> change) {
        return value.isString() ? StringNode.valueOf(change.apply(value.stringValue())) : value;
    }
}
