package io.memoryledger.api.command;

import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import io.memoryledger.api.model.Lists;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Retracts one of the subject's unverified memories in a conversation, as {@link RetractMemory} does in a session.
 *
 * @param others more of them, which go in the same change; these may be withheld, so that none returns after an incident
 */
@Route(
        http = "POST /v1/forget",
        cli = "forget",
        summary = "Retract one of a subject's memories in a conversation.",
        permissions = Permission.CAPTURE)
public record Forget(
        @Nullable String subject,
        @Nullable String conversation,
        String id,
        @Sized(Limit.ITEMS) List<String> others) implements Command<RetractMemory.Retracted>, ConversationCall {
    public Forget {
        others = Lists.orEmpty(others);
    }

    public Forget(@Nullable String subject, @Nullable String conversation, String id) {
        this(subject, conversation, id, List.of());
    }
}
