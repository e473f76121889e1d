package io.memoryledger.web.gateway;

import io.memoryledger.api.Json;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes what the client gets, so that several of the model's replies read as one. */
final class ChatCompletion {
    private static final List<String> IDENTITY = List.of("id", "created", "model");

    private final ClientConnection client;
    private final boolean streamed;
    /** The latest piece's own fields, but the identity of the first that had one. */
    private final ObjectNode fields = Json.STRICT.createObjectNode();

    private final ObjectNode usage = Json.STRICT.createObjectNode();
    private final Set<Integer> begun = new HashSet<>();
    private JsonNode attemptUsage = Json.STRICT.createObjectNode();
    private boolean usageComesAlone;
    private boolean cites;

    ChatCompletion(ClientConnection client, boolean streamed) {
        this.client = client;
        this.streamed = streamed;
    }

    /** Keeps what a piece has besides its choices. */
    void note(ObjectNode piece) {
        if (piece.path("usage").isObject()) {
            attemptUsage = piece.get("usage");
            usageComesAlone = piece.path("choices").isEmpty();
        }
        cites |= !piece.path("citations").isEmpty()
                || !piece.path("search_results").isEmpty();
        fields.retain(IDENTITY);
        for (var field : piece.properties()) {
            // Azure's first piece has an empty id and the time 0.
            if (fields.path(field.getKey()).asLong(0) == 0 && JsonStrings.in(fields, field.getKey()) == null) {
                fields.set(field.getKey(), field.getValue());
            }
        }
        fields.remove(List.of("choices", "usage", "ledger"));
    }

    /** Whether the provider lists pages that it has read for the model. */
    boolean cites() {
        return cites;
    }

    void endAttempt() {
        addUp(usage, attemptUsage);
        attemptUsage = Json.STRICT.createObjectNode();
    }

    /** In a stream, sends a piece of a choice at once. A client would join the roles of several attempts. */
    void passOn(int index, ObjectNode choice, ObjectNode delta) {
        if (!streamed) {
            return;
        }
        delta.remove("role");
        boolean first = begun.add(index);
        if (first || delta.valueStream().anyMatch(value -> !value.isNull()) || choice.hasNonNull("logprobs")) {
            client.sendEvent(chunkOf(index, choice, first ? delta.put("role", "assistant") : delta));
        } else {
            client.keepAlive();
        }
    }

    void passOn(int index, String content) {
        passOn(
                index,
                fields.objectNode().putNull("finish_reason"),
                fields.objectNode().put("content", content));
    }

    /** Each choice has the {@code message} that the client has yet to get. */
    void finish(List<ObjectNode> choices, JsonNode ledger) {
        if (streamed) {
            finishStream(choices, ledger);
            return;
        }
        ObjectNode whole = fields.deepCopy().put("object", "chat.completion");
        for (ObjectNode choice : choices) {
            ObjectNode message = choice.withObjectProperty("message");
            message.putIfAbsent("content", message.nullNode());
            whole.withArrayProperty("choices").add(choice);
        }
        client.sendWhole(200, Map.of(), withUsage(whole).set("ledger", ledger));
    }

    private void finishStream(List<ObjectNode> choices, JsonNode ledger) {
        for (int i = 0; i < choices.size(); i++) {
            ObjectNode choice = choices.get(i);
            int index = choice.get("index").intValue();
            ObjectNode rest = (ObjectNode) choice.remove("message");
            for (int call = 0; call < rest.path("tool_calls").size(); call++) {
                ((ObjectNode) rest.get("tool_calls").get(call)).put("index", call);
            }
            if (!rest.isEmpty()) {
                passOn(index, choice.objectNode().putNull("finish_reason"), rest);
            }
            ObjectNode end = chunkOf(index, choice, choice.objectNode());
            boolean last = i == choices.size() - 1;
            client.sendEvent(last ? (usageComesAlone ? end : withUsage(end)).set("ledger", ledger) : end);
        }
        if (usageComesAlone) {
            client.sendEvent(withUsage(emptyChunk()));
        }
        client.endStream();
    }

    private ObjectNode chunkOf(int index, ObjectNode choice, ObjectNode delta) {
        ObjectNode chunk = emptyChunk();
        chunk.withArrayProperty("choices").add(choice.put("index", index).set("delta", delta));
        return chunk;
    }

    private ObjectNode emptyChunk() {
        ObjectNode chunk = fields.deepCopy().put("object", "chat.completion.chunk");
        chunk.putArray("choices");
        return chunk;
    }

    private ObjectNode withUsage(ObjectNode reply) {
        return usage.isEmpty() ? reply : reply.set("usage", usage);
    }

    /** The provider bills every attempt. */
    private static void addUp(ObjectNode total, JsonNode more) {
        for (var field : more.properties()) {
            JsonNode known = total.path(field.getKey());
            JsonNode value = field.getValue();
            if (known.isNumber() && value.isNumber()) {
                total.put(field.getKey(), known.decimalValue().add(value.decimalValue()));
            } else if (known instanceof ObjectNode details) {
                addUp(details, value);
            } else if (!known.isNumber()) {
                total.set(field.getKey(), value);
            }
        }
    }
}
