package io.memoryledger.core.decision;

import io.memoryledger.api.command.Recall;
import io.memoryledger.api.model.Kind;
import io.memoryledger.core.state.StoredMemory;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A search among the active memories that a subject can recall. Both times are exclusive, and all tags must match.
 *
 * @param subject as the state knows them, which is not by their id
 * @param query null for the newest first
 * @param limit how many will be returned; proposing a few more lets it be met when a quarantine races the search
 * @param tags as {@code MemoryLabels} has them
 * @param distinct whether equal texts are one result even with no query
 * @param among the ids of the only memories to search; none means all
 */
public record SearchRequest(
        String subject,
        @Nullable String query,
        int limit,
        List<Kind> kinds,
        List<String> tags,
        @Nullable Instant writtenAfter,
        @Nullable Instant writtenBefore,
        boolean distinct,
        Set<String> among) {
    public static SearchRequest of(String subject, Recall recall) {
        return new SearchRequest(
                subject,
                recall.query(),
                recall.limitOrDefault(),
                recall.kinds(),
                recall.tags(),
                recall.writtenAfter(),
                recall.writtenBefore(),
                false,
                Set.of());
    }

    public boolean includes(StoredMemory memory) {
        return among.isEmpty() || among.contains(memory.id());
    }

    /** Whether a memory passes all that the state can tell; its tags and its date are content. */
    public boolean admits(StoredMemory memory, Instant now) {
        return memory.recallableBy(subject, now)
                && includes(memory)
                && (kinds.isEmpty() || kinds.contains(memory.kind()));
    }

    /** Whether a memory's {@code MemoryDate} is within the times. */
    public boolean spans(Instant date) {
        return (writtenAfter == null || date.isAfter(writtenAfter))
                && (writtenBefore == null || date.isBefore(writtenBefore));
    }
}
