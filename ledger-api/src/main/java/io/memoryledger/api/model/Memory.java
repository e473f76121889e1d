package io.memoryledger.api.model;

import io.memoryledger.api.Json;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A memory with its origin. An erased one has no text, value, tags or claims. One recalled from the workspace for
 * another subject has no subject, session, parents or supersedes.
 *
 * @param sources up to 20 sources that derived edges lead back to
 * @param writer the id of the key that wrote it
 */
public record Memory(
        String id,
        Kind kind,
        @Nullable String text,
        @Nullable String key,
        @Nullable JsonNode value,
        Status status,
        Trust trust,
        Scope scope,
        @Nullable String subject,
        List<String> sources,
        @Nullable List<String> parents,
        @Nullable String supersedes,
        @Nullable String session,
        String writer,
        Instant writtenAt,
        @Nullable Instant expiresAt,
        List<String> tags,
        @Nullable String transform,
        @Nullable String claimedOrigin,
        @Nullable Instant claimedAt) {
    public Memory {
        value = Json.absentIfNull(value);
    }
}
