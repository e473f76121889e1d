package io.memoryledger.api.command;

import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import io.memoryledger.api.model.Lists;
import io.memoryledger.api.model.Memories;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Recalls memories by their ids, in that order. They may have expired or been replaced. Any other that the subject could
 * not recall is left out.
 */
@Route(
        http = "POST /v1/read",
        cli = "read",
        summary = "Recall a subject's memories by their ids.",
        permissions = Permission.RECALL)
public record ReadMemories(
        @Nullable String subject,
        @Nullable String conversation,
        @Sized(Limit.PAGE) List<String> memories) implements Command<Memories>, ConversationCall {
    public ReadMemories {
        memories = Lists.orEmpty(memories);
    }
}
