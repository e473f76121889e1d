package io.memoryledger.web.gateway;

import io.memoryledger.api.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One choice of one of the model's replies, put together from its pieces. A reply that is not streamed is one piece. */
final class ProposedToolCall {
    private static final Set<String> PARTS = Set.of("text", "thinking");

    private final Deltas words = new Deltas();
    private final StringBuilder content = new StringBuilder();
    private final List<Deltas> calls = new ArrayList<>();
    private final Map<Integer, Deltas> openCalls = new HashMap<>();
    private @Nullable Deltas functionCall;
    private ObjectNode last = Json.STRICT.createObjectNode();
    private @Nullable String finishReason;
    private boolean cites;
    private long characters;

    /** Takes the calls and the reason for finishing out of a piece, and gives its message, which is then safe to pass on. */
    ObjectNode take(ObjectNode piece) {
        JsonNode delta = piece.remove("delta");
        JsonNode whole = piece.remove("message");
        ObjectNode message =
                (delta == null ? whole : delta) instanceof ObjectNode given ? given : Json.STRICT.createObjectNode();
        for (JsonNode call : message.path("tool_calls")) {
            characters += callFor(call, delta == null).add(call);
        }
        if (message.path("function_call").isObject()) {
            functionCall = functionCall == null ? new Deltas() : functionCall;
            characters += functionCall.add(message.get("function_call"));
        }
        message.remove(List.of("tool_calls", "function_call"));
        characters += words.add(message);
        takeContent(message.path("content"));
        cites |= !message.path("annotations").isEmpty();
        if (JsonStrings.in(piece, "finish_reason") != null) {
            finishReason = JsonStrings.in(piece, "finish_reason");
        }
        last = piece.putNull("finish_reason");
        return message;
    }

    /** Some providers give no index, or the same one to every call. */
    private Deltas callFor(JsonNode piece, boolean whole) {
        int index = piece.path("index").asInt(0);
        String id = JsonStrings.in(piece, "id");
        Deltas call = openCalls.get(index);
        if (whole
                || call == null
                || (id != null
                        && !call.string("id").isEmpty()
                        && !call.string("id").equals(id))) {
            call = new Deltas();
            calls.add(call);
            openCalls.put(index, call);
        }
        return call;
    }

    /** A part of another type could be a call that the gate would never see. */
    private void takeContent(JsonNode given) {
        if (given.isString()) {
            content.append(given.stringValue());
        }
        for (JsonNode part : given) {
            if (!PARTS.contains(String.valueOf(JsonStrings.in(part, "type")))) {
                throw ModelFailure.unreadable("has content that is not text");
            }
            content.append(part.path("text").isString() ? part.get("text").stringValue() : "");
        }
    }

    long characters() {
        return characters;
    }

    /** The message without its calls. */
    ObjectNode words() {
        return words.whole().put("role", "assistant");
    }

    boolean hasBegun() {
        return !last.isEmpty();
    }

    /** Whether it has anything to read, such as its reasoning. */
    boolean hasWords() {
        return words.whole()
                .without("role")
                .valueStream()
                .anyMatch(value -> value.isString() ? !value.stringValue().isEmpty() : !value.isEmpty());
    }

    boolean hasContent() {
        return !content.isEmpty();
    }

    String content() {
        return content.toString();
    }

    String refusal() {
        return words.string("refusal");
    }

    /** What else the last piece had, such as log probabilities. */
    ObjectNode otherFields() {
        return last.deepCopy();
    }

    List<ProposedCall> calls() {
        List<ProposedCall> all = new ArrayList<>();
        calls.forEach(call -> all.add(new ProposedCall(call.whole().without("index"), false)));
        if (functionCall != null) {
            all.add(new ProposedCall(functionCall.whole(), true));
        }
        return all;
    }

    @Nullable
    String finishReason() {
        return finishReason;
    }

    /** Whether it names pages that the provider has read for the model. */
    boolean cites() {
        return cites;
    }
}
