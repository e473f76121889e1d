package io.memoryledger.api.model;

import io.memoryledger.api.Json;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** For calls that carry the caller's own JSON. */
public final class JsonMaps {
    private JsonMaps() {}

    /** An unmodifiable copy, in the same order. */
    public static Map<String, JsonNode> orEmpty(@Nullable Map<String, JsonNode> map) {
        return map == null ? Map.of() : Collections.unmodifiableMap(new LinkedHashMap<>(map));
    }

    public static Map<String, JsonNode> of(Map<String, ?> values) {
        Map<String, JsonNode> asJson = new LinkedHashMap<>();
        values.forEach((name, value) -> asJson.put(name, Json.STRICT.valueToTree(value)));
        return asJson;
    }
}
