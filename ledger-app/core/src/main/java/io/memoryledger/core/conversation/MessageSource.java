package io.memoryledger.core.conversation;

import io.memoryledger.api.event.CaptureEvent.SourceRegistered;
import io.memoryledger.api.event.ConversationEvent.MessageAdded;
import io.memoryledger.api.event.ConversationEvent.ToolCall;
import io.memoryledger.api.event.Digest;
import io.memoryledger.api.model.Role;
import io.memoryledger.api.model.Suspendable;
import io.memoryledger.core.access.Suspensions;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.decision.CommandContext;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A new part of a message, about to become a source.
 *
 * @param digest by which it is known when it is sent again
 * @param call if it is a call of a tool
 */
record MessageSource(
        MessagePart part,
        String channel,
        Digest digest,
        @Nullable Digest fingerprint,
        @Nullable ToolCall call) {
    /** Drafts it as seen by the session, and produced by it if it is the assistant's. Gives the source's id. */
    String store(
            CommandContext context, String subject, String session, @Nullable String previous, MessageCapture capture) {
        Suspensions.refuseIfSuspended(context.state(), Suspendable.CHANNEL, channel);
        String id = context.newId("msg");
        Content.OfSource content =
                new Content.OfSource(part.text(), Map.of(), part.message().origin());
        context.append(
                content,
                commitment -> new SourceRegistered(
                        id,
                        1,
                        subject,
                        channel,
                        part.role() == Role.ASSISTANT ? session : null,
                        false,
                        false,
                        fingerprint,
                        context.hasher().ofSource(content),
                        List.of(),
                        commitment));
        boolean system = part.role() == Role.SYSTEM;
        context.append(new MessageAdded(
                session,
                id,
                part.role(),
                digest,
                system ? null : previous,
                capture.asked(),
                call,
                system ? null : capture.wordsOf(part)));
        return id;
    }
}
