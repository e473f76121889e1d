package io.memoryledger.web.request;

import io.memoryledger.api.Json;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.springframework.util.ClassUtils;

/** What Java types are in JSON. */
public final class JsonTypes {
    private JsonTypes() {}

    public static String of(Class<?> declared) {
        Class<?> type = ClassUtils.resolvePrimitiveIfNecessary(declared);
        if (type == String.class || type == Instant.class || type.isEnum()) {
            return "string";
        } else if (type == Integer.class || type == Long.class) {
            return "integer";
        } else if (Number.class.isAssignableFrom(type)) {
            return "number";
        } else if (type == Boolean.class) {
            return "boolean";
        }
        return Collection.class.isAssignableFrom(type) ? "array" : "object";
    }

    public static List<String> constantsOf(Class<?> type) {
        return Arrays.stream(type.getEnumConstants())
                .map(constant -> Json.STRICT.valueToTree(constant).asString())
                .toList();
    }
}
