package io.memoryledger.core.incident;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.event.IncidentEvent.ChangeRef;
import io.memoryledger.api.model.Change;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.MemoryChange;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.twins.Twins;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The retractions and supersessions that an incident's attack may have caused: those of a session that had seen
 * something quarantined, and those whose replacement is quarantined. Each keeps its force until it is confirmed.
 */
public final class QuestionedChanges {
    private final RootsAndVerdicts verdicts;
    private final TenantState state;
    private final Descendants descendants;
    private final Map<String, List<MemoryChange>> byId = new LinkedHashMap<>();

    public QuestionedChanges(RootsAndVerdicts verdicts, Descendants descendants) {
        this.verdicts = verdicts;
        this.state = verdicts.state;
        this.descendants = descendants;
        IntStream.concat(
                        descendants.changes().intStream(),
                        supersessionsBy(descendants.derived().keySet()))
                .sorted()
                .distinct()
                .mapToObj(row -> new MemoryChange(state, row))
                .forEach(change -> byId.computeIfAbsent(change.id(), id -> new ArrayList<>())
                        .add(change));
    }

    /** Oldest first. A change is left out while undoing it could bring nothing back. */
    public List<Change> listed() {
        return byId.values().stream().flatMap(parts -> describe(parts).stream()).toList();
    }

    public List<Change> unjudged() {
        return listed().stream()
                .filter(change -> change.standing() == Change.Standing.UNJUDGED)
                .toList();
    }

    /** The rows of the changes with these ids. */
    IntSet rowsOf(List<String> ids, String field) {
        IntSet rows = new IntLinkedOpenHashSet();
        for (String id : ids) {
            List<MemoryChange> parts = byId.get(id);
            if (parts == null) {
                throw RefusalCode.CONFLICT.because(field + ": '" + id + "' is not a change that this incident lists");
            }
            parts.forEach(part -> rows.add(part.row()));
        }
        return rows;
    }

    /** Also the supersessions behind the frontier, which need no verdict but must not lapse with their successors' holds. */
    IntSet concerned() {
        return new IntLinkedOpenHashSet(IntStream.concat(
                        all().mapToInt(MemoryChange::row),
                        supersessionsBy(descendants.exposed().keySet()))
                .toArray());
    }

    IntSet undone() {
        return new IntLinkedOpenHashSet(all().filter(change -> standing(change) == Change.Standing.UNDONE)
                .mapToInt(MemoryChange::row)
                .toArray());
    }

    static List<ChangeRef> refs(TenantState state, IntSet rows) {
        return rows.intStream()
                .sorted()
                .mapToObj(row -> new MemoryChange(state, row).ref())
                .toList();
    }

    /** A change with no verdict of its own follows a person's verdict on its replacement. Triage sees only wording. */
    private Change.Standing standing(MemoryChange change) {
        if (verdicts.clearedChanges.contains(change.row())) {
            return Change.Standing.CLEARED;
        }
        int successor = change.successor().map(Item::ordinal).orElse(0);
        if (verdicts.confirmedChanges.contains(change.row())
                || change.successor().filter(verdicts::isPoisonItself).isPresent()) {
            return Change.Standing.UNDONE;
        }
        boolean harmless = verdicts.clearedByPerson(successor) || verdicts.released.contains(successor);
        return harmless && !descendants.derived().containsKey(successor)
                ? Change.Standing.CLEARED
                : Change.Standing.UNJUDGED;
    }

    private Optional<Change> describe(List<MemoryChange> parts) {
        List<String> memories = Twins.ids(parts.stream()
                .filter(part -> !part.voidedByReview())
                .flatMap(part -> part.memories().stream())
                // A newer backup can bring lost text back.
                .filter(memory -> !memory.erased() || memory.lost())
                .filter(memory -> !descendants.derived().containsKey(memory.ordinal())));
        if (memories.isEmpty()) {
            return Optional.empty();
        }
        MemoryChange first = parts.get(0);
        Item successor = first.successor().orElse(null);
        return Optional.of(new Change(
                first.id(),
                first.isRetraction() ? Change.Act.RETRACTION : Change.Act.SUPERSESSION,
                standing(first),
                memories,
                first.session().map(Session::id).orElse(null),
                successor == null ? null : successor.id(),
                successor instanceof SourceRevision revision ? revision.number() : null));
    }

    private Stream<MemoryChange> all() {
        return byId.values().stream().flatMap(List::stream);
    }

    private IntStream supersessionsBy(IntSet successors) {
        return successors.intStream().flatMap(ordinal -> state.item(ordinal).supersessions().stream()
                .mapToInt(MemoryChange::row));
    }
}
