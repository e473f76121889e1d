package io.memoryledger.web.http;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.routes.Endpoint;
import io.memoryledger.web.request.JsonTypes;
import io.memoryledger.web.request.Problem;
import io.memoryledger.web.request.QueryString;
import java.math.BigInteger;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Reads a query string as the JSON of a call's components. */
final class QueryParameters {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final Pattern WHOLE_NUMBER = Pattern.compile("-?\\d{1,30}");

    /** The components that are strings because they take a sequence number or a time. */
    private static final Set<String> MOMENTS = Set.of("asOf", "from", "to");

    private QueryParameters() {}

    /** A parameter with no value is absent. A list's parameter is repeated. */
    static ObjectNode read(Endpoint endpoint, @Nullable String query) {
        ObjectNode components = NODES.objectNode();
        for (Map.Entry<String, String> parameter : QueryString.parse(query)) {
            String name = parameter.getKey();
            String value = parameter.getValue();
            Class<?> type = typeOf(endpoint, name);
            if (value.isEmpty()) {
                continue;
            }
            if (type == List.class) {
                components.withArrayProperty(name).add(value);
            } else if (components.replace(name, valueOf(name, type, value)) != null) {
                throw RefusalCode.INVALID_REQUEST.because(Problem.quoted(name) + " is given twice");
            }
        }
        return components;
    }

    private static Class<?> typeOf(Endpoint endpoint, String name) {
        return Arrays.stream(endpoint.type().getRecordComponents())
                .filter(component -> component.getName().equals(name) && !endpoint.hasBody() && !endpoint.inPath(name))
                .findFirst()
                .orElseThrow(() ->
                        RefusalCode.INVALID_REQUEST.because(Problem.quoted(name) + " is an unknown query parameter"))
                .getType();
    }

    /** A value that does not fit its type stays a string, and is refused as it would be in a body. */
    private static JsonNode valueOf(String name, Class<?> type, String value) {
        String jsonType = JsonTypes.of(type);
        if (jsonType.equals("integer") && WHOLE_NUMBER.matcher(value).matches()) {
            return NODES.numberNode(new BigInteger(value));
        }
        if (jsonType.equals("boolean") && (value.equals("true") || value.equals("false"))) {
            return NODES.booleanNode(value.equals("true"));
        }
        // An offset's plus sign that was not encoded arrives as a space.
        return NODES.stringNode(type == Instant.class || MOMENTS.contains(name) ? value.replace(' ', '+') : value);
    }
}
