package io.memoryledger.core.state;

import io.memoryledger.api.event.CaptureEvent.Purpose;
import io.memoryledger.api.event.Digest;
import io.memoryledger.api.model.Kind;
import io.memoryledger.api.model.Scope;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.model.Trust;
import io.memoryledger.core.state.StateTables.MemoryTable;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A memory, without its text. */
public record StoredMemory(TenantState state, int row) implements Item {
    static final EnumCode<Kind> KINDS = new EnumCode<>(Kind.class);
    static final EnumCode<Review> REVIEWS = new EnumCode<>(Review.class);

    /** Its review status. */
    public enum Review {
        NOT_ASKED,
        PENDING,
        SHARE_ASKED,
        APPROVED,
        REJECTED
    }

    @Override
    public int ordinal() {
        return table().item.get(row);
    }

    @Override
    public String id() {
        return table().ids.name(row);
    }

    @Override
    public boolean hasExposedEdges() {
        return kind().modelWorded()
                && session().purpose() != Purpose.IMPORT
                && session().purpose() != Purpose.DERIVATION;
    }

    public Kind kind() {
        return KINDS.read(table().kind.get(row));
    }

    public Session session() {
        return authoredAt().orElseThrow().session();
    }

    /** The id of the key that wrote it. */
    public String writer() {
        int key = state.tables.conversations.writer.get(row);
        return key == 0 ? session().key() : state.tables.labels.name(key);
    }

    public String subject() {
        return state.tables.labels.name(table().subject.get(row));
    }

    public Review review() {
        return REVIEWS.readIfSet(table().review.get(row)).orElse(Review.NOT_ASKED);
    }

    public Trust trust() {
        if (kind() == Kind.FACT) {
            return Trust.VERIFIED;
        }
        return review() == Review.APPROVED ? Trust.APPROVED : Trust.UNVERIFIED;
    }

    public Scope scope() {
        return table().workspace.isSet(row) ? Scope.WORKSPACE : Scope.PERSONAL;
    }

    public boolean visibleTo(String subject) {
        return scope() == Scope.WORKSPACE || subject().equals(subject);
    }

    public boolean recallableBy(String subject, Instant now) {
        return visibleTo(subject) && status(now) == Status.ACTIVE;
    }

    /** Whether it is recalled, or would be if it had not expired or been replaced. */
    public boolean readable(Instant now) {
        Status status = status(now);
        return status == Status.ACTIVE
                || status == Status.SUPERSEDED
                || (status == Status.EXPIRED && review() != Review.PENDING);
    }

    /** Whether it is recalled, or would be if it had not expired. */
    public boolean replaceable(Instant now) {
        return readable(now) && changesInForce().isEmpty();
    }

    public Status status(Instant now) {
        return erased() ? Status.ERASED : statusWithText(now);
    }

    /** Whether it would be active, had a restore not lost its text. */
    public boolean lacksOnlyItsText(Instant now) {
        return lost() && statusWithText(now) == Status.ACTIVE;
    }

    /** Whether a retraction, a replacement, a reviewer or an incident keeps it out of recall. */
    boolean takenOut() {
        return withheld() || review() == Review.REJECTED || !changesInForce().isEmpty();
    }

    private Status statusWithText(Instant now) {
        if (withheld()) {
            return quarantined() ? Status.QUARANTINED : Status.SUSPECT;
        }
        if (review() == Review.REJECTED) {
            return Status.REJECTED;
        }
        List<MemoryChange> changes = changesInForce();
        if (!changes.isEmpty() && changes.stream().anyMatch(MemoryChange::isRetraction)) {
            return Status.RETRACTED;
        }
        Instant expiresAt = expiresAt();
        if (expiresAt != null && !now.isBefore(expiresAt)) {
            return Status.EXPIRED;
        }
        if (review() == Review.PENDING) {
            return Status.PENDING;
        }
        return changes.isEmpty() ? Status.ACTIVE : Status.SUPERSEDED;
    }

    /** Every retraction and supersession of it, in force or not. */
    public List<MemoryChange> changes() {
        return table().changes.oldestFirst(row, change -> new MemoryChange(state, change));
    }

    public List<MemoryChange> changesInForce() {
        List<MemoryChange> changes = changes();
        return changes.isEmpty()
                ? changes
                : changes.stream().filter(MemoryChange::inForce).toList();
    }

    public @Nullable Instant expiresAt() {
        return table().expires.isSet(row)
                ? Instant.ofEpochSecond(
                        table().expirySecond.get(row), table().expiryNano.get(row))
                : null;
    }

    public @Nullable String factKey() {
        return state.tables.labels.nameOrNull(table().factKey.get(row));
    }

    public boolean hasValue(Digest value) {
        return kind() == Kind.FACT && table().factValue.get(row) == value.bits();
    }

    public @Nullable String transform() {
        return state.tables.labels.nameOrNull(table().transform.get(row));
    }

    public Optional<StoredMemory> supersedes() {
        int older = table().supersedes.get(row);
        return older == 0 ? Optional.empty() : Optional.of(new StoredMemory(state, older));
    }

    /** What it replaces beside {@link #supersedes}. */
    public List<StoredMemory> supersededTwins() {
        return table().supersededTwins.oldestFirst(row, twin -> new StoredMemory(state, twin));
    }

    /** The parents that its writer named. */
    public List<StoredMemory> parents() {
        return table().declaredParents.oldestFirst(row, parent -> new StoredMemory(state, parent));
    }

    /** The first few sources that derived edges lead back to. */
    public List<Source> origins() {
        return table().origins.oldestFirst(row, source -> new Source(state, source));
    }

    private MemoryTable table() {
        return state.tables.memories;
    }
}
