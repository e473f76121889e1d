package io.memoryledger.core.conversation;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.event.Digest;
import io.memoryledger.api.model.Message;
import io.memoryledger.api.model.Role;
import io.memoryledger.core.content.Hasher;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What becomes one source. Most messages are one part; an image, a tool's call or a tool's result within one is its own.
 *
 * @param index of its message in the call
 * @param name the speaker's or the tool's, as far as this call tells
 * @param callId the provider's id that ties a tool's result to its call
 * @param unread for an attachment, what the ledger cannot see into. It is not stored
 */
record MessagePart(
        int index,
        Message message,
        Form form,
        Role role,
        String text,
        @Nullable String name,
        @Nullable String callId,
        @Nullable JsonNode unread) {
    enum Form {
        TEXT,
        TOOL_CALL,
        ATTACHMENT,
        EMPTY_RESULT
    }

    String channel() {
        if (form == Form.ATTACHMENT) {
            return "attachment";
        }
        if (byUnknownUser()) {
            return Message.UNKNOWN_USER;
        }
        return role == Role.TOOL ? "tool:" + requireNonNullElse(name, "unknown") : role.wire();
    }

    /** What a call and its result share: the id, or the tool's name where calls have no ids. */
    @Nullable
    String call() {
        return callId == null ? name : callId;
    }

    boolean byUnknownUser() {
        return role == Role.USER && message.role().strip().equalsIgnoreCase(Message.UNKNOWN_USER);
    }

    MessagePart named(@Nullable String name) {
        return new MessagePart(index, message, form, role, text, name, callId, unread);
    }

    /** Where a result has its call's id, the tool's name is left out: a trimmed history may no longer tell it. */
    Digest digestIn(Digest conversation, Hasher hasher) {
        return hasher.inConversation(
                conversation,
                Arrays.asList(
                        form.name(),
                        role.wire(),
                        text,
                        callId == null ? name : null,
                        message.origin(),
                        message.at(),
                        callId,
                        unread));
    }

    String path() {
        return "messages[" + index + "]";
    }
}
