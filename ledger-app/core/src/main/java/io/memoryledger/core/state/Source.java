package io.memoryledger.core.state;

import io.memoryledger.core.columns.HashIndex;
import io.memoryledger.core.state.StateTables.RevisionTable;
import io.memoryledger.core.state.StateTables.SourceTable;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A record of the host's, across its revisions. */
public record Source(TenantState state, int row) {
    public String id() {
        return table().ids.name(row);
    }

    /** Null for one that every subject can read. */
    public @Nullable String subject() {
        return state.tables.labels.nameOrNull(table().subject.get(row));
    }

    public boolean visibleTo(String subject) {
        return subject() == null || subject.equals(subject());
    }

    public Optional<Session> producer() {
        int session = table().producer.get(row);
        return session == 0 ? Optional.empty() : Optional.of(new Session(state, session));
    }

    public SourceRevision newest() {
        return new SourceRevision(state, table().newest.get(row));
    }

    public SourceRevision revision(int number) {
        RevisionTable revisions = state.tables.revisions;
        int found = revisions.byNumber.find(
                HashIndex.pair(row, number),
                each -> revisions.source.get(each) == row && revisions.number.get(each) == number);
        if (found == 0) {
            throw new NoSuchElementException("source " + id() + " has no revision " + number);
        }
        return new SourceRevision(state, found);
    }

    public List<SourceRevision> revisionsFrom(int number) {
        return IntStream.rangeClosed(number, newest().number())
                .mapToObj(this::revision)
                .toList();
    }

    public Stream<SourceRevision> newestFirst() {
        return IntStream.iterate(newest().number(), number -> number > 0, number -> number - 1)
                .mapToObj(this::revision);
    }

    /** The revisions that some incident holds. */
    public List<SourceRevision> withheldRevisions() {
        return table().heldRevisions.isSet(row)
                ? revisionsFrom(1).stream().filter(Item::withheld).toList()
                : List.of();
    }

    public boolean tombstoned() {
        return state.isTombstoned(id());
    }

    /** Whether an erasure has tombstoned it, and its subject has not been readmitted since. */
    public boolean erased() {
        return table().erased.isSet(row);
    }

    public List<StoredMemory> facts() {
        return table().facts.oldestFirst(row, fact -> new StoredMemory(state, fact));
    }

    private SourceTable table() {
        return state.tables.sources;
    }
}
