package io.memoryledger.api.model;

import io.memoryledger.api.Json;
import io.memoryledger.api.Limit;
import io.memoryledger.api.Sized;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A memory to be written. Start from {@link #fact}, {@link #quote}, {@link #note} or {@link #procedure}.
 *
 * @param transform the extractor or summariser that worded it, with its version
 * @param share whether it joins the review queue, to be widened to the workspace
 * @param claimedOrigin where the writer says that it came from; kept, and never believed
 * @param claimedAt when the writer says that it was first recorded; it can make the memory older for recall, and never newer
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

    /**
     * Starts the {@code transform} of a note that was worded where the ledger does not see all that the writer read.
     * Such a note never has a trusted origin.
     */
    public static final String OUTSIDE = "outside:";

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
        return with(copy -> copy.source = source);
    }

    public Write derivedFrom(String... parents) {
        return with(copy -> copy.parents = List.of(parents));
    }

    public Write tagged(String... tags) {
        return with(copy -> copy.tags = List.of(tags));
    }

    public Write madeBy(String transform) {
        return with(copy -> copy.transform = transform);
    }

    public Write superseding(String supersedes) {
        return with(copy -> copy.supersedes = supersedes);
    }

    public Write expiring(Instant expiresAt) {
        return with(copy -> copy.expiresAt = expiresAt);
    }

    public Write shared() {
        return with(copy -> copy.share = true);
    }

    public Write claiming(@Nullable String claimedOrigin, @Nullable Instant claimedAt) {
        return with(copy -> {
            copy.claimedOrigin = claimedOrigin;
            copy.claimedAt = claimedAt;
        });
    }

    private Write with(Consumer<Options> change) {
        Options copy = new Options();
        change.accept(copy);
        return new Write(
                kind,
                text,
                copy.source,
                key,
                value,
                copy.parents,
                copy.tags,
                copy.transform,
                copy.supersedes,
                copy.expiresAt,
                copy.share,
                copy.claimedOrigin,
                copy.claimedAt);
    }

    /** A copy of the components that can be changed. */
    private final class Options {
        @Nullable
        String source = source();

        List<String> parents = parents();
        List<String> tags = tags();

        @Nullable
        String transform = transform();

        @Nullable
        String supersedes = supersedes();

        @Nullable
        Instant expiresAt = expiresAt();

        boolean share = share();

        @Nullable
        String claimedOrigin = claimedOrigin();

        @Nullable
        Instant claimedAt = claimedAt();
    }
}
