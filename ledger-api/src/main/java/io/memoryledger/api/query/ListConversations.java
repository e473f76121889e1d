package io.memoryledger.api.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks for a page of one subject's conversations, the last begun first. */
@Route(
        http = "GET /v1/conversations",
        cli = "conversation list",
        summary = "List a subject's conversations, the last begun first.",
        permissions = {Permission.AUDIT, Permission.RESPOND})
public record ListConversations(
        String subject,
        @Sized(Limit.PAGE) @Nullable Integer limit,
        @Nullable String cursor) implements Query<ListConversations.ConversationPage> {

    /** One page; {@code next} is null on the last. */
    public record ConversationPage(
            List<ConversationSummary> conversations,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String next) {}

    /**
     * A conversation.
     *
     * @param name absent for the standing conversation, and once it is erased
     * @param session the one in which it goes on
     */
    public record ConversationSummary(@Nullable String name, boolean standing, SessionSummary session) {}
}
