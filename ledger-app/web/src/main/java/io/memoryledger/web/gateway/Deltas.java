package io.memoryledger.web.gateway;

import io.memoryledger.api.Json;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Puts a JSON object together from the pieces that a stream has of it. Strings and lists grow, and the rest is replaced. */
final class Deltas {
    /** Some providers send these whole in every piece. */
    private static final Set<String> REPEATED = Set.of("role", "id", "type", "name");

    private final Map<String, StringBuilder> strings = new LinkedHashMap<>();
    private final Map<String, Deltas> objects = new LinkedHashMap<>();
    private final ObjectNode others = Json.STRICT.createObjectNode();

    /** Gives the number of characters by which it has grown. */
    long add(JsonNode delta) {
        long grown = 0;
        for (var field : delta.properties()) {
            String name = field.getKey();
            JsonNode value = field.getValue();
            if (value.isString()) {
                StringBuilder text = strings.computeIfAbsent(name, first -> new StringBuilder());
                if (!REPEATED.contains(name) || !value.stringValue().contentEquals(text)) {
                    text.append(value.stringValue());
                    grown += value.stringValue().length();
                }
            } else if (value.isObject()) {
                grown += objects.computeIfAbsent(name, first -> new Deltas()).add(value);
            } else if (value instanceof ArrayNode more) {
                (others.get(name) instanceof ArrayNode list ? list : others.putArray(name)).addAll(more);
                grown += more.toString().length();
            } else if (!value.isNull() || !others.has(name)) {
                others.set(name, value);
            }
        }
        return grown;
    }

    /** Empty if it has none so far. */
    String string(String name) {
        return strings.containsKey(name) ? strings.get(name).toString() : "";
    }

    ObjectNode whole() {
        ObjectNode whole = others.deepCopy();
        strings.forEach((name, text) -> whole.put(name, text.toString()));
        objects.forEach((name, object) -> whole.set(name, object.whole()));
        return whole;
    }
}
