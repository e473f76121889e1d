package io.memoryledger.api.command;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.model.Id;
import org.jspecify.annotations.Nullable;

/**
 * Says that a conversation goes on from another of its subject's, as a fork or a hand-over does. It has then seen all
 * that the other has seen so far. The reply is the id of its session.
 *
 * @param subject a pinned key may leave it out
 * @param conversation none means the subject's standing conversation
 * @param from the name of the other conversation
 */
@Route(
        http = "POST /v1/continue",
        cli = "continue",
        summary = "Give a conversation the lineage of one that it goes on from.",
        permissions = Permission.INGEST)
public record ContinueConversation(
        @Nullable String subject, @Nullable String conversation, String from)
        implements Command<Id>, ConversationCall {}
