package io.memoryledger.api.command;

import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import io.memoryledger.api.model.JsonMaps;
import io.memoryledger.api.model.Memory;
import io.memoryledger.api.model.Write;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Writes one memory with a conversation's lineage, as a session's write has the session's.
 *
 * @param write the conversation sees the active memories that it names as its parents or supersedes
 */
@Route(
        http = "POST /v1/remember",
        cli = "remember",
        summary = "Write one memory with a conversation's lineage.",
        permissions = Permission.CAPTURE,
        creates = true)
public record Remember(
        @Nullable String subject,
        @Nullable String conversation,
        Write write,
        @Sized(Limit.METADATA_BYTES) Map<String, JsonNode> metadata)
        implements Command<Memory>, ConversationCall {
    public Remember {
        metadata = JsonMaps.orEmpty(metadata);
    }

    public static Remember of(@Nullable String subject, @Nullable String conversation, Write write) {
        return new Remember(subject, conversation, write, Map.of());
    }

    public Remember withMetadata(Map<String, ?> metadata) {
        return new Remember(subject, conversation, write, JsonMaps.of(metadata));
    }
}
