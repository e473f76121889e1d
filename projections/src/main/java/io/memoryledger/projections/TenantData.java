package io.memoryledger.projections;

import io.memoryledger.core.content.Contents;
import io.memoryledger.core.content.Hasher;
import io.memoryledger.core.subject.SubjectIds;
import io.memoryledger.core.view.EventLog;
import io.memoryledger.core.view.TenantReader;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** All that a query can draw on. Each part covers every write acknowledged before the query. */
public interface TenantData extends TenantReader {
    EventLog events();

    /** The exact stored bytes of up to {@code limit} events. */
    List<byte[]> leaves(long from, int limit);

    /** Committed content. Unlike the state, it can be read without holding up writes. */
    Contents contents();

    Hasher hasher();

    /** Empty if embeddings are off. */
    default Optional<Meanings> meanings() {
        return Optional.empty();
    }

    /** A reply or an event with its subjects' ids. {@code Queries} does this to every reply; a sentence needs it first. */
    default <T> T withSubjectIds(T value) {
        return SubjectIds.shownIn(value, this, hasher());
    }

    /** When each key was last used, by its id. A use is no event, so only a server knows. */
    default Map<String, Instant> keyUses() {
        return Map.of();
    }
}
