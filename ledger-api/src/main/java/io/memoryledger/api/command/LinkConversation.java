package io.memoryledger.api.command;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.model.Lists;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Says that one model's context is both a named conversation and a session, or else the standing conversation. The
 * session comes to see all that the conversation has seen, so that what it writes next has the lineage of both.
 *
 * @param session one of the key's own; none means the subject's standing conversation
 * @param memories those that the session has seen, and that the named conversation sees now too
 */
@Route(
        http = "POST /v1/link",
        cli = "link",
        summary = "Give a session the lineage of a conversation.",
        permissions = {Permission.RECALL, Permission.CAPTURE})
public record LinkConversation(
        @Nullable String subject,
        String conversation,
        @Nullable String session,
        List<String> memories) implements Command<LinkConversation.Linked>, ConversationCall {
    public LinkConversation {
        memories = Lists.orEmpty(memories);
    }

    /**
     * How the link went.
     *
     * @param compromised whether the named conversation is; the session has then taken nothing from it, and must not write for it
     */
    public record Linked(boolean compromised) {}
}
