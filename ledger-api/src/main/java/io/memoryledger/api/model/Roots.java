package io.memoryledger.api.model;

import io.memoryledger.api.Limit;
import io.memoryledger.api.Sized;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where an incident starts: either items, or one selector with an optional time span that includes both its ends.
 *
 * @param fromRevision the first poisoned revision of the named sources
 * @param writer a key's id
 */
public record Roots(
        @Sized(Limit.ITEMS) List<String> memories,
        @Sized(Limit.ITEMS) List<String> sources,
        @Nullable Integer fromRevision,
        @Sized(Limit.ITEMS) List<String> sessions,
        @Nullable String writer,
        @Nullable String subject,
        @Nullable String channel,
        @Nullable String transform,
        @Nullable Instant from,
        @Nullable Instant to) {

    public Roots {
        memories = Lists.orEmpty(memories);
        sources = Lists.orEmpty(sources);
        sessions = Lists.orEmpty(sessions);
    }

    public static Roots of(Items items) {
        return new Roots(items.memories(), items.sources(), null, List.of(), null, null, null, null, null, null);
    }

    public static Roots ofSource(String source, int fromRevision) {
        return new Roots(List.of(), List.of(source), fromRevision, List.of(), null, null, null, null, null, null);
    }

    public static Roots ofSessions(String... sessions) {
        return new Roots(List.of(), List.of(), null, List.of(sessions), null, null, null, null, null, null);
    }

    public static Roots ofWriter(String writer) {
        return new Roots(List.of(), List.of(), null, List.of(), writer, null, null, null, null, null);
    }

    public static Roots ofSubject(String subject) {
        return new Roots(List.of(), List.of(), null, List.of(), null, subject, null, null, null, null);
    }

    public static Roots ofChannel(String channel) {
        return new Roots(List.of(), List.of(), null, List.of(), null, null, channel, null, null, null);
    }

    public static Roots ofTransform(String transform) {
        return new Roots(List.of(), List.of(), null, List.of(), null, null, null, transform, null, null);
    }

    public Roots between(@Nullable Instant from, @Nullable Instant to) {
        return new Roots(memories, sources, fromRevision, sessions, writer, subject, channel, transform, from, to);
    }

    public boolean namesItems() {
        return !memories.isEmpty() || !sources.isEmpty();
    }
}
