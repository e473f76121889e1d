package io.memoryledger.web.gateway;

import io.memoryledger.api.Json;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Makes the model's request out of the client's, which it leaves as it is. */
final class ModelRequest {
    static final String PLACEHOLDER = "[withheld by the memory ledger]";

    private ModelRequest() {}

    static ObjectNode of(ChatRequest chat, ModelContext context) {
        ObjectNode body = shallowCopy(chat.body());
        ArrayNode messages = body.putArray("messages");
        int recallAt = context.recalled().isEmpty() ? -1 : chat.lastUserMessage();
        for (JsonNode given : chat.messages()) {
            JsonNode message = given;
            if (context.withheld().get(messages.size())) {
                message = context.cleanCalls().contains(messages.size())
                        ? shallowCopy(given)
                                .retain("role", "tool_calls", "function_call")
                                .put("content", PLACEHOLDER)
                        : placeholderFor(given);
            }
            messages.add(messages.size() == recallAt ? withRecall(message, context.recalled()) : message);
        }
        return body;
    }

    /** For one choice, with the messages that say what became of its earlier attempts. */
    static ObjectNode again(ChatRequest chat, ModelContext context, List<JsonNode> told) {
        ObjectNode body = of(chat, context);
        body.withArrayProperty("messages").addAll(told);
        body.remove("n");
        return body;
    }

    /** A provider refuses a history whose calls and results do not pair up, so their ids and tools stay. */
    private static JsonNode placeholderFor(JsonNode message) {
        ObjectNode placeholder =
                shallowCopy(message).retain("role", "tool_call_id").put("content", PLACEHOLDER);
        if ("function".equals(JsonStrings.in(message, "role"))) {
            placeholder.set("name", message.get("name"));
        }
        for (JsonNode call : message.path("tool_calls")) {
            ObjectNode kept = shallowCopy(call).retain("id", "type");
            String kind = call.hasNonNull("custom") ? "custom" : "function";
            kept.set(kind, withoutArguments(call.path(kind), call.hasNonNull("custom") ? "input" : "arguments"));
            placeholder.withArrayProperty("tool_calls").add(kept);
        }
        if (message.hasNonNull("function_call")) {
            placeholder.set("function_call", withoutArguments(message.get("function_call"), "arguments"));
        }
        return placeholder;
    }

    private static JsonNode withoutArguments(JsonNode call, String field) {
        return shallowCopy(call).retain("name").put(field, "{}");
    }

    /**
     * The block goes into the user's message. A system message would lend it authority and spoil the provider's cache of
     * the history, and many chat templates refuse a further message of either role.
     */
    private static JsonNode withRecall(JsonNode message, String block) {
        ObjectNode copy = shallowCopy(message);
        JsonNode content = message.path("content");
        if (content.isString()) {
            return copy.put("content", block + "\n\n" + content.stringValue());
        }
        ArrayNode parts = copy.putArray("content");
        parts.addObject().put("type", "text").put("text", block);
        parts.addAll(content.isArray() ? content.valueStream().toList() : List.of(content));
        return copy;
    }

    private static ObjectNode shallowCopy(JsonNode object) {
        ObjectNode copy = Json.STRICT.createObjectNode();
        return object instanceof ObjectNode fields ? copy.setAll(fields) : copy;
    }
}
