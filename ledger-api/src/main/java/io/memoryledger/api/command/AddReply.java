package io.memoryledger.api.command;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.command.AddMessages.CaptureMode;
import io.memoryledger.api.command.AddMessages.Receipt;
import io.memoryledger.api.model.Lists;
import io.memoryledger.api.model.Message;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stores what a model answered in a context. In any later context, the message keeps this one's exposure.
 *
 * @param subject as in {@link OpenContext}
 * @param conversation as in {@link OpenContext}
 * @param session the context's
 * @param message the assistant's, as the host's history will have it
 * @param actions none, or for each of its tool calls the action that allowed it, whose outcome the tool's result is
 * @param begunIn the sessions of earlier attempts that wrote some of its text, as when a stream could not be taken back
 * @param capture {@code extract} by default
 */
@Route(
        http = "POST /v1/reply",
        cli = "context reply",
        summary = "Store what a model answered in a context.",
        permissions = {Permission.INGEST, Permission.CAPTURE},
        needsAll = true)
public record AddReply(
        @Nullable String subject,
        @Nullable String conversation,
        String session,
        Message message,
        List<String> actions,
        List<String> begunIn,
        @Nullable CaptureMode capture)
        implements Command<AddReply.AddedReply>, ConversationCall {
    public AddReply {
        actions = Lists.orEmpty(actions);
        begunIn = Lists.orEmpty(begunIn);
    }

    public static AddReply to(OpenContext context, String session, Message message) {
        return new AddReply(
                context.subject(), context.conversation(), session, message, List.of(), List.of(), context.capture());
    }

    /**
     * What became of the reply.
     *
     * @param compromised whether an incident has come to hold something that the context had seen. Run none of its calls
     */
    public record AddedReply(Receipt message, boolean compromised) {}
}
