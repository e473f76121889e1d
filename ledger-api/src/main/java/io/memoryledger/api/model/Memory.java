package io.memoryledger.api.model;

import io.memoryledger.api.Json;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A memory with its origin. An erased one has no text, value, tags or claims. One recalled from the workspace for
 * another subject has no subject, session, parents or supersedes.
 *
 * @param sources up to 20 sources that derived edges lead back to
 * @param writer the id of the key that wrote it
 * @param conversation the name of the one that it was made in
 * @param passage where in a message it was said
 * @param twins only in the reply to a write or review that replaced or rejected a memory with twins
 * @param trustedOrigin whether it has a source behind it, and its whole lineage lies on trusted channels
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
        @Nullable Instant claimedAt,
        @Nullable Map<String, JsonNode> metadata,
        @Nullable String conversation,
        @Nullable Passage passage,
        @Nullable TwinIds twins,
        boolean trustedOrigin) {
    public Memory {
        value = Json.absentIfNull(value);
    }

    public Memory(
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
        this(
                id,
                kind,
                text,
                key,
                value,
                status,
                trust,
                scope,
                subject,
                sources,
                parents,
                supersedes,
                session,
                writer,
                writtenAt,
                expiresAt,
                tags,
                transform,
                claimedOrigin,
                claimedAt,
                null,
                null,
                null,
                null,
                false);
    }

    /** As it is, if both lists are empty. */
    public Memory withTwins(List<String> removed, List<String> kept) {
        return removed.isEmpty() && kept.isEmpty()
                ? this
                : new Memory(
                        id,
                        kind,
                        text,
                        key,
                        value,
                        status,
                        trust,
                        scope,
                        subject,
                        sources,
                        parents,
                        supersedes,
                        session,
                        writer,
                        writtenAt,
                        expiresAt,
                        tags,
                        transform,
                        claimedOrigin,
                        claimedAt,
                        metadata,
                        conversation,
                        passage,
                        new TwinIds(removed, kept),
                        trustedOrigin);
    }
}
