package io.memoryledger.core.state;

import io.memoryledger.api.event.Digest;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A node of the lineage graph: a memory, or one revision of a source. It is a live view of the state. */
public sealed interface Item permits StoredMemory, SourceRevision {
    TenantState state();

    /** Its place among the tenant's items, in the order of their events, from 1. */
    int ordinal();

    /** The memory's id, or the source's. */
    String id();

    /** Whether what its session had seen may have shaped it. */
    boolean hasExposedEdges();

    /** Of the event that added it, beside which its content is stored. */
    default long sequence() {
        return state().tables.items.sequence.get(ordinal());
    }

    default Instant at() {
        return Instant.ofEpochMilli(state().tables.items.at.get(ordinal()));
    }

    default boolean quarantined() {
        return state().tables.items.quarantines.isSet(ordinal());
    }

    default boolean withheld() {
        return quarantined() || state().tables.items.suspicions.isSet(ordinal());
    }

    /** Whether its text is gone, by an erasure or because it is {@link #lost}. */
    default boolean erased() {
        return destroyed() || lost();
    }

    /** Whether an erasure has named it. */
    default boolean destroyed() {
        return state().tables.items.erased.isSet(ordinal());
    }

    /** Whether a restore lost its text, and no erasure has named it. All else of it stands. */
    default boolean lost() {
        return state().hasLostTextOf(sequence()) && !destroyed();
    }

    default Optional<Digest> fingerprint() {
        long bits = state().tables.items.fingerprint.get(ordinal());
        return bits == 0 ? Optional.empty() : Optional.of(new Digest(bits));
    }

    /** The step at which a session wrote or produced it. */
    default Optional<RecordedStep> authoredAt() {
        int step = state().tables.items.step.get(ordinal());
        return step == 0 ? Optional.empty() : Optional.of(new RecordedStep(state(), step));
    }

    /** Where its derived edges come from. */
    default List<Item> derivedFrom() {
        return state().tables.items.parents.oldestFirst(ordinal(), state()::item);
    }

    /** Where its derived edges lead. */
    default List<Item> derivatives() {
        return state().tables.items.children.oldestFirst(ordinal(), state()::item);
    }

    /** The supersessions in which it is the successor. */
    default List<MemoryChange> supersessions() {
        return state().tables.items.supersessions.oldestFirst(ordinal(), row -> new MemoryChange(state(), row));
    }

    /** For each session that read, recalled or wrote it, the step at which it first did. */
    default List<RecordedStep> sightings() {
        return state().tables.items.sightings.oldestFirst(ordinal(), row -> new RecordedStep(state(), row));
    }
}
