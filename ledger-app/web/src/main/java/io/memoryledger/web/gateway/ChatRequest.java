package io.memoryledger.web.gateway;

import io.memoryledger.api.BlankText;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.Limit;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.AddMessages.CaptureMode;
import io.memoryledger.api.command.OpenContext;
import io.memoryledger.api.model.Message;
import io.memoryledger.core.input.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A client's request for a chat completion. Only the fields that the ledger needs are read, and all go on to the model.
 *
 * @param values how many JSON values the body has
 */
record ChatRequest(ObjectNode body, long values) {
    /** With these, one provider or another searches or calls tools by itself. */
    private static final List<String> PROVIDER_TOOLS = List.of(
            "web_search_options", "search_parameters", "enable_search", "plugins", "mcp_servers", "data_sources");

    private static final Set<String> CLIENT_TOOLS = Set.of("function", "custom");
    private static final int QUERY_CHARACTERS = 2_000;
    private static final int RECALL_TOKENS = 2_000;
    private static final int HEAP_PER_VALUE = 100;

    /** An agent may read the caller's key from a file. Neither the model nor the ledger's own store is given it. */
    static ChatRequest of(JsonNode json, String ledgerKey) {
        if (!(json instanceof ObjectNode body) || !body.path("messages").isArray()) {
            throw invalid("the body must be a JSON object with a list of messages");
        }
        if (body.hasNonNull("stream") && !body.get("stream").isBoolean()) {
            throw invalid("stream must be true or false");
        }
        refuseWhatCannotBeGated(body);
        return new ChatRequest(body, JsonStrings.replaceAll(body, text -> JsonStrings.storable(text)
                .replace(ledgerKey, "[ledger key]")));
    }

    private static void refuseWhatCannotBeGated(JsonNode body) {
        String ungated =
                " runs at the provider, where the ledger can neither gate it nor see its result; offer it as a function";
        for (String field : PROVIDER_TOOLS) {
            JsonNode value = body.path(field);
            if (body.hasNonNull(field)
                    && !(value.isArray() && value.isEmpty())
                    && (!value.isBoolean() || value.booleanValue())) {
                throw invalid(field + ": this" + ungated);
            }
        }
        for (int i = 0; i < body.path("tools").size(); i++) {
            String type = JsonStrings.in(body.get("tools").path(i), "type");
            if (type == null ? !body.get("tools").path(i).has("function") : !CLIENT_TOOLS.contains(type)) {
                throw invalid("tools[" + i + "]: a tool that is neither 'function' nor 'custom'" + ungated);
            }
        }
        if (body.path("modalities")
                .valueStream()
                .anyMatch(kind -> !kind.isString() || !kind.stringValue().equals("text"))) {
            throw invalid("modalities: the ledger can trace only a reply in text");
        }
    }

    JsonNode messages() {
        return body.get("messages");
    }

    boolean streams() {
        return body.path("stream").asBoolean(false);
    }

    boolean offersTools() {
        return !body.path("tools").isEmpty() || !body.path("functions").isEmpty();
    }

    boolean wantsJson() {
        return String.valueOf(JsonStrings.in(body.path("response_format"), "type"))
                .startsWith("json");
    }

    /** The tree, and its bytes on their way to the model. */
    long heapBytes(long size) {
        return 3 * size + HEAP_PER_VALUE * values;
    }

    /** -1 if there is none. */
    int lastUserMessage() {
        int last = messages().size() - 1;
        while (last >= 0 && !"user".equals(JsonStrings.in(messages().get(last), "role"))) {
            last--;
        }
        return last;
    }

    /** The subject and the conversation are the headers'. */
    OpenContext opening(@Nullable String subject, @Nullable String conversation, Limits limits) {
        List<Message> messages = new ArrayList<>(messages().size());
        for (JsonNode message : messages()) {
            messages.add(messageOf(message, messages.size()));
        }
        return new OpenContext(
                subject == null ? subjectInBody() : subject,
                conversation,
                messages,
                query(Math.min(QUERY_CHARACTERS, limits.of(Limit.QUERY_BYTES) / 3)),
                null,
                RECALL_TOKENS,
                CaptureMode.AUTOMATIC,
                List.of());
    }

    private @Nullable String subjectInBody() {
        for (String field : List.of("safety_identifier", "user")) {
            if (body.hasNonNull(field) && !body.get(field).isString()) {
                throw invalid(field + " must be a string");
            }
            if (JsonStrings.in(body, field) != null) {
                return JsonStrings.in(body, field);
            }
        }
        return null;
    }

    /** Of a long message, the start and the end: a question stands before or after what was pasted. */
    private @Nullable String query(int longest) {
        JsonNode content = messages().path(lastUserMessage()).path("content");
        String text = (content.isArray() ? content.valueStream() : Stream.of(content))
                .map(part -> part.isString() ? part.stringValue() : JsonStrings.in(part, "text"))
                .filter(Objects::nonNull)
                .collect(Collectors.joining("\n"));
        if (text.length() > longest) {
            int half = Math.max(0, (longest - 1) / 2);
            text = JsonStrings.storable(text.substring(0, half) + "\n" + text.substring(text.length() - half));
        }
        return BlankText.is(text) ? null : text;
    }

    private static Message messageOf(JsonNode message, int index) {
        String role = JsonStrings.in(message, "role");
        if (role == null) {
            throw invalid("messages[" + index + "] must be an object with a role");
        }
        if (message.hasNonNull("tool_calls") && !message.get("tool_calls").isArray()) {
            throw invalid("messages[" + index + "].tool_calls must be a list");
        }
        return new Message(
                role,
                message.get("content"),
                JsonStrings.in(message, "name"),
                null,
                null,
                message.path("tool_calls").valueStream().toList(),
                JsonStrings.in(message, "tool_call_id"),
                message.get("function_call"),
                message.get("refusal"),
                message.get("audio"));
    }

    private static LedgerException invalid(String detail) {
        return RefusalCode.INVALID_REQUEST.because(detail);
    }
}
