package io.memoryledger.core.job;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.model.Status;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.MemoryChange;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.StoredMemory;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What a quarantined memory was derived from, less all that an incident holds and all that is out of use. */
final class CleanParents {
    private final Instant now;
    private final StoredMemory summary;
    private final Set<Item> clean = new TreeSet<>(Comparator.comparingInt(Item::ordinal));

    private CleanParents(StoredMemory summary, Instant now) {
        this.summary = summary;
        this.now = now;
    }

    /** Oldest first. A parent that is quarantined itself, such as the summary before, stands for its own parents. */
    static List<Item> of(StoredMemory summary, Instant now) {
        CleanParents parents = new CleanParents(summary, now);
        Set<Item> visited = new HashSet<>();
        Deque<StoredMemory> waiting = new ArrayDeque<>(List.of(summary));
        while (!waiting.isEmpty()) {
            for (Item parent : waiting.remove().derivedFrom()) {
                if (!parent.quarantined()) {
                    parents.offer(parent);
                } else if (parent instanceof StoredMemory memory && !wasRemoved(memory) && visited.add(memory)) {
                    waiting.add(memory);
                }
            }
        }
        return List.copyOf(parents.clean);
    }

    /** Whether someone has erased, retracted or rejected it, which a hold hides from its status. */
    static boolean wasRemoved(StoredMemory memory) {
        return memory.erased()
                || memory.review() == StoredMemory.Review.REJECTED
                || memory.changesInForce().stream().anyMatch(MemoryChange::isRetraction);
    }

    private void offer(Item parent) {
        if (parent.erased()) {
            return;
        }
        if (parent.withheld()) {
            throw RefusalCode.CONFLICT.because(
                    "its parent '" + parent.id() + "' is suspect; triage the incident, or give that a verdict");
        }
        boolean usable = parent instanceof StoredMemory memory
                ? memory.visibleTo(summary.subject()) && isCurrent(memory)
                : ((SourceRevision) parent).source().visibleTo(summary.subject()) && !mayBeThePoison(parent);
        if (usable) {
            clean.add(parent);
        }
    }

    /** What only a quarantined summary has replaced is the last good version. */
    private boolean isCurrent(StoredMemory memory) {
        Status status = memory.status(now);
        return status == Status.ACTIVE
                || (status == Status.SUPERSEDED
                        && memory.changesInForce().stream().allMatch(change -> change.successor()
                                .filter(Item::quarantined)
                                .isPresent()));
    }

    /** A source that a root or its copy came from may be the poison itself, so it counts only once it is cleared. */
    private static boolean mayBeThePoison(Item source) {
        return source.derivatives().stream()
                .filter(Item::quarantined)
                .anyMatch(child -> source.state().incidents().stream()
                        .filter(incident -> incident.holds(child.ordinal()))
                        .filter(incident -> incident.roots().contains(child.ordinal())
                                || incident.copies().contains(child.ordinal()))
                        .anyMatch(incident -> !incident.cleared().contains(source.ordinal())));
    }
}
