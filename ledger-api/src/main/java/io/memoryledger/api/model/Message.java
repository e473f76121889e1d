package io.memoryledger.api.model;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import io.memoryledger.api.Json;
import io.memoryledger.api.Limit;
import io.memoryledger.api.Sized;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/**
 * One message of a conversation, in OpenAI's or Anthropic's shape. A plain string is read as the user's. The fields that
 * are ignored are those that providers add to a reply, and that say nothing to the user.
 *
 * @param role {@code user}, {@code assistant}, {@code system}, {@code developer}, {@code tool}, {@code function} or
 *     {@link #UNKNOWN_USER}
 * @param content a string, or a list of content parts
 * @param name the speaker's or the tool's
 * @param origin the file, URL or record that the content is from; erasable, and never believed
 * @param at when it was said; kept as {@code claimedAt}, which can make a memory older and never newer
 */
@JsonIgnoreProperties({
    "id",
    "annotations",
    "reasoning",
    "reasoning_content",
    "cache_control",
    "parsed",
    "type",
    "status",
    "model",
    "usage",
    "stop_reason",
    "stop_sequence"
})
public record Message(
        String role,
        @Nullable JsonNode content,
        @Nullable String name,
        @Sized(Limit.REASON_BYTES) @Nullable String origin,
        @Nullable Instant at,
        @JsonAlias("tool_calls") List<JsonNode> toolCalls,
        @JsonAlias("tool_call_id") @Nullable String toolCallId,
        @JsonAlias("function_call") @Nullable JsonNode functionCall,
        @Nullable JsonNode refusal,
        @Nullable JsonNode audio) {
    /** The role, and the channel, of a message that has the user's place but may be another's. It is never captured. */
    public static final String UNKNOWN_USER = "user:unknown";

    @JsonCreator
    public Message {
        content = Json.absentIfNull(content);
        toolCalls = Lists.orEmpty(toolCalls);
        functionCall = Json.absentIfNull(functionCall);
        refusal = Json.absentIfNull(refusal);
        audio = Json.absentIfNull(audio);
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Message user(String text) {
        return of(Role.USER, null, text);
    }

    /** If the ledger has it as the user's already, it stays theirs. */
    public static Message unknownUser(String text) {
        return new Message(UNKNOWN_USER, StringNode.valueOf(text), null, null, null, List.of(), null, null, null, null);
    }

    public static Message assistant(String text) {
        return of(Role.ASSISTANT, null, text);
    }

    public static Message system(String text) {
        return of(Role.SYSTEM, null, text);
    }

    public static Message tool(String name, String result) {
        return of(Role.TOOL, name, result);
    }

    public Message saidAt(Instant at) {
        return new Message(role, content, name, origin, at, toolCalls, toolCallId, functionCall, refusal, audio);
    }

    public Message from(String origin) {
        return new Message(role, content, name, origin, at, toolCalls, toolCallId, functionCall, refusal, audio);
    }

    private static Message of(Role role, @Nullable String name, String text) {
        return new Message(role.wire(), StringNode.valueOf(text), name, null, null, List.of(), null, null, null, null);
    }
}
