package io.memoryledger.api.command;

import com.fasterxml.jackson.annotation.JsonFormat;
import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import io.memoryledger.api.WireName;
import io.memoryledger.api.model.JsonMaps;
import io.memoryledger.api.model.Lists;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Message;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Adds messages to a conversation, and remembers what they say. Send the new messages, a window or the whole history.
 *
 * @param subject a pinned key may leave it out
 * @param conversation the host's name for it; none means the subject's standing conversation
 * @param metadata kept with each memory, and never a source of trust
 * @param expiresAt when the memories that this call makes expire
 * @param capture {@code extract} by default
 */
@Route(
        http = "POST /v1/add",
        cli = "add",
        summary = "Add messages to a conversation, and remember what they say.",
        permissions = {Permission.INGEST, Permission.CAPTURE},
        needsAll = true)
public record AddMessages(
        @Nullable String subject,
        @Nullable String conversation,

        @Sized(Limit.MESSAGES) @JsonFormat(with = JsonFormat.Feature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
        List<Message> messages,

        List<String> tags,
        @Sized(Limit.METADATA_BYTES) Map<String, JsonNode> metadata,
        @Nullable Instant expiresAt,
        @Nullable CaptureMode capture)
        implements Command<AddMessages.Added>, ConversationCall {
    public AddMessages {
        messages = Lists.orEmpty(messages);
        tags = Lists.orEmpty(tags);
        metadata = JsonMaps.orEmpty(metadata);
    }

    public static AddMessages of(@Nullable String subject, @Nullable String conversation, Message... messages) {
        return of(subject, conversation, List.of(messages));
    }

    public static AddMessages of(@Nullable String subject, @Nullable String conversation, List<Message> messages) {
        return new AddMessages(subject, conversation, messages, List.of(), Map.of(), null, null);
    }

    public AddMessages tagged(String... tags) {
        return new AddMessages(subject, conversation, messages, List.of(tags), metadata, expiresAt, capture);
    }

    public AddMessages withMetadata(Map<String, ?> metadata) {
        return new AddMessages(subject, conversation, messages, tags, JsonMaps.of(metadata), expiresAt, capture);
    }

    public AddMessages expiring(Instant expiresAt) {
        return new AddMessages(subject, conversation, messages, tags, metadata, expiresAt, capture);
    }

    public AddMessages capturing(CaptureMode capture) {
        return new AddMessages(subject, conversation, messages, tags, metadata, expiresAt, capture);
    }

    /** Which memories a call makes of its messages. */
    public enum CaptureMode implements WireName {
        /** What the extractor finds in the messages of the policy's roles. */
        EXTRACT,
        /** The same if the policy's {@code capture.automatic} is set, and otherwise none. */
        AUTOMATIC,
        /** Each message as one memory, unless it is a system message. */
        WHOLE,
        NONE
    }

    /**
     * What became of the messages.
     *
     * @param sources those that stand for the messages, in order, whether this call or an earlier one stored them
     * @param memories those that this call made and that no incident holds
     * @param pending how many messages wait for their memories
     * @param messages one for each message of the call, in order
     * @param compromised whether the conversation has seen something that an incident withholds
     */
    public record Added(
            List<String> sources, List<Memory> memories, int pending, List<Receipt> messages, boolean compromised) {}

    /**
     * What became of one message.
     *
     * @param sources one for its text, and one for each attachment, tool call and tool result in it
     * @param status of its parts' statuses, the one that is declared last
     */
    public record Receipt(List<String> sources, MessageStatus status) {}

    /** What became of a message, or of one part of it. */
    public enum MessageStatus implements WireName {
        /** It had nothing to store. */
        EMPTY,
        /** The conversation had it already. */
        KNOWN,
        ADDED,
        /** The conversation had it, and it or a memory of it has been erased since. */
        ERASED,
        /** An incident holds it, or holds what it copies. */
        WITHHELD
    }
}
