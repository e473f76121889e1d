package io.memoryledger.api.command;

import org.jspecify.annotations.Nullable;

/** A call that is made in one of a subject's conversations. */
public interface ConversationCall {
    /** A pinned key may leave it out. */
    @Nullable
    String subject();

    /** The host's name for it; none means the subject's standing conversation. */
    @Nullable
    String conversation();
}
