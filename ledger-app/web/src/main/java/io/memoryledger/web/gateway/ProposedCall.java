package io.memoryledger.web.gateway;

import io.memoryledger.api.Json;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A whole call of a tool. The gate is asked about the same JSON that the client would get.
 *
 * @param legacy whether it is a message's {@code function_call}, which has no id
 */
record ProposedCall(ObjectNode json, boolean legacy) {
    /** Empty if it names none. */
    String name() {
        return Objects.toString(JsonStrings.in(tool(), "name"), "");
    }

    /** Empty if a client could read them in more than one way, or not at all. */
    Optional<Map<String, JsonNode>> arguments() {
        if (isCustom()) {
            JsonNode input = tool().path("input");
            return input.isString() && !json.hasNonNull("function")
                    ? Optional.of(Map.of("input", input))
                    : Optional.empty();
        }
        JsonNode given = tool().path("arguments");
        if (given.isMissingNode()
                || given.isNull()
                || (given.isString() && given.stringValue().isBlank())) {
            return Optional.of(Map.of());
        }
        try {
            JsonNode parsed = given.isString() ? Json.STRICT.readTree(given.stringValue()) : given;
            Map<String, JsonNode> arguments = new LinkedHashMap<>();
            parsed.properties().forEach(field -> arguments.put(field.getKey(), field.getValue()));
            return parsed.isObject() ? Optional.of(arguments) : Optional.empty();
        } catch (JacksonException | NumberFormatException notJson) {
            return Optional.empty();
        }
    }

    boolean isSameAs(ProposedCall other) {
        return name().equals(other.name()) && arguments().equals(other.arguments());
    }

    @Nullable
    String id() {
        return JsonStrings.in(json, "id");
    }

    ProposedCall withNewId() {
        return new ProposedCall(
                json.deepCopy().put("id", "call_" + UUID.randomUUID().toString().replace("-", "")), legacy);
    }

    /** Some providers refuse a history with arguments that are not JSON. */
    ProposedCall asHistory() {
        ProposedCall copy = new ProposedCall(json.deepCopy(), legacy);
        if (arguments().isEmpty() && !isCustom() && copy.tool() instanceof ObjectNode tool) {
            tool.put("arguments", "{}");
        }
        return copy;
    }

    void addTo(ObjectNode message) {
        if (legacy) {
            message.set("function_call", json.deepCopy());
        } else {
            ObjectNode call = message.withArrayProperty("tool_calls").addObject();
            call.setAll(json.deepCopy()).put("type", isCustom() ? "custom" : "function");
        }
    }

    /** The message that answers it in a history. */
    ObjectNode result(String text) {
        ObjectNode message = Json.STRICT.createObjectNode();
        return (legacy
                        ? message.put("role", "function").put("name", name())
                        : message.put("role", "tool").put("tool_call_id", id()))
                .put("content", text);
    }

    private boolean isCustom() {
        return !legacy && json.hasNonNull("custom");
    }

    private JsonNode tool() {
        return legacy ? json : json.path(isCustom() ? "custom" : "function");
    }
}
