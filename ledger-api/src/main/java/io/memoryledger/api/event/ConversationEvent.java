package io.memoryledger.api.event;

import io.memoryledger.api.model.Role;
import org.jspecify.annotations.Nullable;

/** What a conversation adds to the events of its session. */
public sealed interface ConversationEvent extends Event {
    String session();

    /**
     * The conversation goes on in this new session. The content is its name; a standing conversation has none.
     *
     * @param conversation of the subject and the name
     */
    record ConversationStarted(
            String session,
            Digest conversation,
            @Override @Nullable String commitment) implements ConversationEvent {}

    /** The session's conversation goes on from that of the session {@code from}, so what ran there has run. */
    record ConversationContinued(String session, String from) implements ConversationEvent {}

    /**
     * The source that was just registered is a message, and the session has seen it.
     *
     * @param digest of the conversation and the message, by which it is known when it is sent again
     * @param follows the message before it; none for the first, and for a system message
     * @param captured whether the call that added it asked for its memories
     * @param call if it is a call of a tool
     * @param words of the subject, the spaces and the text, by which it is known in other conversations; none for a
     *     system message
     */
    record MessageAdded(
            String session,
            String source,
            Role role,
            Digest digest,
            @Nullable String follows,
            boolean captured,
            @Nullable ToolCall call,
            @Nullable Digest words)
            implements ConversationEvent {}

    /**
     * Tells which tool a later result is from.
     *
     * @param digest of the conversation and the provider's id
     * @param action the one that allowed it, if that is known
     */
    record ToolCall(Digest digest, String tool, @Nullable String action) {}

    /**
     * The session is a context in this conversation. Each message that is added to it then becomes its last.
     *
     * @param last the message with which it ends; none if it has only system messages
     */
    record ContextPlaced(
            String session, Digest conversation, @Nullable String last) implements ConversationEvent {}

    /**
     * The session has seen these, withheld or not: they came from a search in another of the subject's conversations, or
     * a message repeated them.
     */
    record ItemsSeen(String session, ItemRefs items) implements ConversationEvent {}
}
