package io.memoryledger.core.content;

import io.memoryledger.api.Json;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.model.Passage;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The stored forms of content. An event has at most one. */
public sealed interface Content {
    /** Beside {@code SourceRegistered}. {@code origin} is the file or URL that a message said it was from. */
    record OfSource(
            String text,
            Map<String, JsonNode> fields,
            @Nullable String origin) implements Content {
        public OfSource(String text, Map<String, JsonNode> fields) {
            this(text, fields, null);
        }
    }

    /** Beside {@code MemoryWritten} and {@code MemoryDerived}. */
    record OfMemory(
            String text,
            @Nullable JsonNode value,
            List<String> tags,
            @Nullable String claimedOrigin,
            @Nullable Instant claimedAt,
            @Nullable Map<String, JsonNode> metadata,
            @Nullable String conversation,
            @Nullable Passage passage)
            implements Content {
        public OfMemory {
            value = Json.absentIfNull(value);
            metadata = metadata == null || metadata.isEmpty() ? null : metadata;
        }

        public OfMemory madeIn(@Nullable String conversation, Map<String, JsonNode> metadata) {
            return new OfMemory(text, value, tags, claimedOrigin, claimedAt, metadata, conversation, passage);
        }
    }

    /** Beside {@code CaptureQueued}. {@code passage} is the whole message. */
    record OfCapture(
            List<String> tags,
            Map<String, JsonNode> metadata,
            @Nullable String conversation,
            @Nullable Instant claimedAt,
            @Nullable Instant expiresAt,
            Passage passage)
            implements Content {}

    /** Beside {@code MemoriesRecalled}. */
    record OfRecall(Recall request) implements Content {}

    /** Beside {@code ActionDecided}. */
    record OfAction(Map<String, JsonNode> arguments) implements Content {}

    /** A reason, a key's name, a retest's marker or a subject's id. */
    record OfText(String text) implements Content {}
}
