package io.memoryledger.api.event;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.WireName;
import io.memoryledger.api.model.Kind;
import io.memoryledger.api.model.Scope;
import io.memoryledger.api.model.Verdict;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What came in, what sessions saw, and what they wrote. */
public sealed interface CaptureEvent extends Event {
    /**
     * The content is the text and fields.
     *
     * @param vouched whether it has fields
     * @param imported whether it stands for an imported file, behind which lineage is unknown
     * @param fingerprint of the normalised text, if that is long enough to have copies
     * @param digest of the exact text and fields
     * @param superseded the facts whose field this revision changes or drops
     */
    record SourceRegistered(
            String source,
            int revision,
            @Nullable String subject,
            @Nullable String channel,
            @Nullable String producedBy,
            boolean vouched,
            boolean imported,
            @Nullable Digest fingerprint,
            Digest digest,
            List<String> superseded,
            @Override String commitment)
            implements CaptureEvent {}

    record SessionOpened(String session, String subject, Purpose purpose, List<String> records, List<String> continues)
            implements CaptureEvent {}

    /** What a session was opened for. */
    enum Purpose implements WireName {
        AGENT,
        EXTRACTION,
        IMPORT,
        /** The ledger's own, for one capture job or rebuild. Its memories derive from every source that it read. */
        DERIVATION,
        /** Shared by all of a key's MCP requests that name no MCP session. */
        STANDING,
        /** Kept by the ledger for a conversation. It belongs to no key. */
        CONVERSATION,
        /** Kept by the ledger for what one model is given in a conversation. It belongs to no key. */
        CONTEXT
    }

    record SessionClosed(String session) implements CaptureEvent {}

    record SourceRead(String session, String source, int revision) implements CaptureEvent {}

    /**
     * Stored as {@code MemoryDerived} when it has parents. The content is the text, value, tags and claims.
     *
     * @param copyOf memories that its session had seen, of which it is a copy; of many, only enough to lead to the rest
     * @param fingerprint of the normalised text, if it is no fact and is long enough to have copies
     * @param valueDigest of a fact's value
     * @param digest of the write, by which a retry is known
     */
    record MemoryWritten(
            String memory,
            String session,
            Kind kind,
            @Nullable Revision source,
            List<String> parents,
            List<String> copyOf,
            @Nullable String key,
            @Nullable String transform,
            @Nullable String supersedes,
            @Nullable Instant expiresAt,
            boolean pending,
            boolean share,
            @Nullable Digest fingerprint,
            @Nullable Digest valueDigest,
            Digest digest,
            @Override String commitment)
            implements CaptureEvent {}

    /** A memory that supersedes another also replaces these twins of it. They are undone and reinstated with it. */
    record TwinsSuperseded(String memory, List<String> superseded) implements CaptureEvent {}

    /** One call's retractions follow each other, and each but the first names the first one's memory in {@code with}. */
    record MemoryRetracted(
            String memory, String session, @Nullable String with) implements CaptureEvent {}

    record MemoryReviewed(String memory, Verdict verdict, Scope scope) implements CaptureEvent {}

    /** The content is the query with its filters. */
    record MemoriesRecalled(
            String session, List<String> memories, @Override String commitment) implements CaptureEvent {}

    /**
     * A well-formed, permitted write or registration that the rules refused. Its text is not kept.
     *
     * @param incidents those whose hold caused the refusal
     */
    record WriteRefused(
            RefusalCode code,
            @Nullable String session,
            @Nullable String source,
            List<String> incidents) implements CaptureEvent {}
}
