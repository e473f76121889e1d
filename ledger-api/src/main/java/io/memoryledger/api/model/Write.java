package io.memoryledger.api.model;

import io.memoryledger.api.Json;
import io.memoryledger.api.Limit;
import io.memoryledger.api.Sized;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A memory to be written. Start from {@link #fact}, {@link #quote}, {@link #note} or {@link #procedure}.
 *
 * @param transform the extractor or summariser that worded it, with its version
 * @param share whether it joins the review queue, to be widened to the workspace
 * @param claimedOrigin where the writer says that it came from; kept, and never believed
 * @param claimedAt when the writer says that it was first recorded; kept, and never believed
 */
public record Write(
        Kind kind,
        @Sized(Limit.MEMORY_BYTES) @Nullable String text,
        @Nullable String source,
        @Nullable String key,
        @Sized(Limit.MEMORY_BYTES) @Nullable JsonNode value,
        @Sized(Limit.PARENTS) List<String> parents,
        List<String> tags,
        @Nullable String transform,
        @Nullable String supersedes,
        @Nullable Instant expiresAt,
        boolean share,
        @Sized(Limit.REASON_BYTES) @Nullable String claimedOrigin,
        @Nullable Instant claimedAt) {

    public Write {
        value = Json.absentIfNull(value);
        parents = Lists.orEmpty(parents);
        tags = Lists.orEmpty(tags);
    }

    public static Write fact(String source, String key, Object value) {
        return of(Kind.FACT, null, key, Json.STRICT.valueToTree(value)).from(source);
    }

    public static Write quote(String source, String text) {
        return of(Kind.QUOTE, text, null, null).from(source);
    }

    public static Write note(String text) {
        return of(Kind.NOTE, text, null, null);
    }

    public static Write procedure(String text) {
        return of(Kind.PROCEDURE, text, null, null);
    }

    private static Write of(Kind kind, @Nullable String text, @Nullable String key, @Nullable JsonNode value) {
        return new Write(kind, text, null, key, value, List.of(), List.of(), null, null, null, false, null, null);
    }

    public Write from(String source) {
        return new Write(
                kind,
                text,
                source,
                key,
                value,
                parents,
                tags,
                transform,
                supersedes,
                expiresAt,
                share,
                claimedOrigin,
                claimedAt);
    }

    public Write derivedFrom(String... parents) {
        return new Write(
                kind,
                text,
                source,
                key,
                value,
                List.of(parents),
                tags,
                transform,
                supersedes,
                expiresAt,
                share,
                claimedOrigin,
                claimedAt);
    }

    public Write tagged(String... tags) {
        return new Write(
                kind,
                text,
                source,
                key,
                value,
                parents,
                List.of(tags),
                transform,
                supersedes,
                expiresAt,
                share,
                claimedOrigin,
                claimedAt);
    }

    public Write madeBy(String transform) {
        return new Write(
                kind,
                text,
                source,
                key,
                value,
                parents,
                tags,
                transform,
                supersedes,
                expiresAt,
                share,
                claimedOrigin,
                claimedAt);
    }

    public Write superseding(String supersedes) {
        return new Write(
                kind,
                text,
                source,
                key,
                value,
                parents,
                tags,
                transform,
                supersedes,
                expiresAt,
                share,
                claimedOrigin,
                claimedAt);
    }

    public Write expiring(Instant expiresAt) {
        return new Write(
                kind,
                text,
                source,
                key,
                value,
                parents,
                tags,
                transform,
                supersedes,
                expiresAt,
                share,
                claimedOrigin,
                claimedAt);
    }

    public Write shared() {
        return new Write(
                kind,
                text,
                source,
                key,
                value,
                parents,
                tags,
                transform,
                supersedes,
                expiresAt,
                true,
                claimedOrigin,
                claimedAt);
    }

    public Write claiming(@Nullable String claimedOrigin, @Nullable Instant claimedAt) {
        return new Write(
                kind,
                text,
                source,
                key,
                value,
                parents,
                tags,
                transform,
                supersedes,
                expiresAt,
                share,
                claimedOrigin,
                claimedAt);
    }
}
