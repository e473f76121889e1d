package io.memoryledger.api.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import io.memoryledger.api.WireName;
import io.memoryledger.api.model.Status;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Asks what was said, recalled, captured and asked in a conversation, oldest first.
 *
 * @param session any session of the conversation, a context included
 */
@Route(
        http = "GET /v1/conversations/{session}",
        cli = "conversation show",
        summary = "Show what a conversation said, recalled, captured and asked, given one of its sessions.",
        permissions = {Permission.AUDIT, Permission.RESPOND})
public record GetConversation(
        String session,
        @Sized(Limit.PAGE) @Nullable Integer limit,
        @Nullable String cursor) implements Query<GetConversation.ConversationDetail> {

    /** One page; {@code next} is null on the last. */
    public record ConversationDetail(
            ListConversations.ConversationSummary conversation,
            List<ConversationEntry> entries,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String next) {}

    /**
     * One thing that happened in it.
     *
     * @param items the message that was read, the memories that were recalled, or the one that was captured
     */
    public record ConversationEntry(
            long sequence,
            Instant at,
            Happening happened,
            String session,
            @Nullable String query,
            List<ItemExcerpt> items,
            @Nullable ActionSummary action) {}

    /** What sort of thing it was. */
    public enum Happening implements WireName {
        /** A message or another source came into it. */
        READ,
        RECALLED,
        CAPTURED,
        ASKED
    }

    /**
     * A memory or a revision of a source, as it stands now.
     *
     * @param label a memory's kind, or a source's channel
     * @param excerpt absent once it is erased
     */
    public record ItemExcerpt(
            NodeType type,
            String id,
            @Nullable Integer revision,
            @Nullable String label,
            Status status,
            @Nullable String excerpt) {}
}
