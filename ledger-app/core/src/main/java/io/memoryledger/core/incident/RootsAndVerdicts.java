package io.memoryledger.core.incident;

import io.memoryledger.api.event.Event;
import io.memoryledger.api.event.IncidentEvent;
import io.memoryledger.api.model.Incident;
import io.memoryledger.api.model.IncidentStatus;
import io.memoryledger.api.model.Outside;
import io.memoryledger.core.state.Action;
import io.memoryledger.core.state.IncidentState;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.OutsideLink;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.ItemLists;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An incident's roots and verdicts, with whatever a command is about to add to them. */
public final class RootsAndVerdicts {
    final TenantState state;
    final IncidentState incident;
    final IntSet roots;
    final IntSet copies;
    final IntSet cleared;
    final IntSet triaged;
    final IntSet released;
    final IntSet clearedChanges;
    final IntSet confirmedChanges;
    final SortedMap<Integer, OutsideLink> outside;

    public RootsAndVerdicts(TenantState state, IncidentState incident) {
        this.state = state;
        this.incident = incident;
        boolean stands = incident.status() != IncidentStatus.WITHDRAWN;
        roots = new IntLinkedOpenHashSet(stands ? incident.roots() : IntSet.of());
        copies = new IntLinkedOpenHashSet(stands ? incident.copies() : IntSet.of());
        cleared = new IntLinkedOpenHashSet(incident.cleared());
        triaged = new IntLinkedOpenHashSet(incident.triaged());
        released = new IntLinkedOpenHashSet(incident.released());
        clearedChanges = new IntLinkedOpenHashSet(incident.clearedChanges());
        confirmedChanges = new IntLinkedOpenHashSet(incident.confirmedChanges());
        outside = new TreeMap<>(incident.outside());
    }

    /** What the incident should hold: it quarantines what is derived, and suspects what is exposed or like it. */
    public Descendants descendants() {
        IntSet seeds = new IntLinkedOpenHashSet(roots);
        copies.intStream().filter(copy -> !released.contains(copy)).forEach(seeds::add);
        return new Descendants(state, seeds, released, cleared, outside);
    }

    public List<UnlinkedWrite> unlinkedWrites(Descendants descendants) {
        return UnlinkedWrite.all(this, descendants);
    }

    /** Why it is a suspect whatever its edges are, if it is one. */
    Optional<OutsideLink> linkOf(int ordinal, IntSet quarantined) {
        return Optional.ofNullable(outside.get(ordinal))
                .filter(link ->
                        quarantined.contains(link.via()) && !cleared.contains(ordinal) && !released.contains(ordinal));
    }

    /** The revisions of live sources that root memories came from, and which have had no verdict. Oldest first. */
    public List<SourceRevision> unjudgedOrigins(Descendants descendants) {
        Set<String> aboutToBeQuarantined = new HashSet<>();
        descendants
                .derived()
                .keySet()
                .intStream()
                .filter(ordinal -> !incident.quarantined().contains(ordinal))
                .mapToObj(state::item)
                .filter(SourceRevision.class::isInstance)
                .forEach(revision -> aboutToBeQuarantined.add(revision.id()));
        List<SourceRevision> origins = new ArrayList<>();
        IntSet visited = new IntOpenHashSet(roots);
        Deque<Item> waiting =
                new ArrayDeque<>(roots.intStream().mapToObj(state::item).toList());
        while (!waiting.isEmpty()) {
            for (Item parent : waiting.remove().derivedFrom()) {
                if (!visited.add(parent.ordinal())) {
                    continue;
                }
                if (!(parent instanceof SourceRevision revision)) {
                    waiting.add(parent);
                } else if (!clearedByPerson(revision.ordinal())
                        && !revision.quarantined()
                        && !revision.source().tombstoned()
                        && !aboutToBeQuarantined.contains(revision.id())) {
                    origins.add(revision);
                }
            }
        }
        origins.sort(Comparator.comparingInt(Item::ordinal));
        return origins;
    }

    /** Drops these clears of triage. */
    void takeBack(IntSet items) {
        items.forEach((int item) -> {
            triaged.remove(item);
            cleared.remove(item);
        });
    }

    boolean clearedByPerson(int ordinal) {
        return cleared.contains(ordinal) && !triaged.contains(ordinal);
    }

    /** Whether a responder called it poison. A revision that is a root for following a poisoned one may be a repair. */
    boolean isPoisonItself(Item item) {
        return roots.contains(item.ordinal())
                && !(item instanceof SourceRevision revision
                        && revision.number() > 1
                        && roots.contains(revision.source()
                                .revision(revision.number() - 1)
                                .ordinal()));
    }

    /** The incident as a reply gives it. A dry run has no id. */
    public Incident describe(@Nullable String id, Descendants descendants, int changed) {
        Optional<IncidentState> stored = Optional.ofNullable(id).flatMap(state::incident);
        boolean grows = roots.size() + copies.size()
                > incident.roots().size() + incident.copies().size();
        boolean suspectsMore = id == null
                && !incident.suspect().containsAll(descendants.exposed().keySet());
        IncidentStatus foreseen = grows || suspectsMore ? IncidentStatus.OPEN : incident.status();
        List<SourceRevision> origins = unjudgedOrigins(descendants);
        IntSet toRead = ItemLists.ordinals(origins.stream());
        toRead.addAll(descendants.frontier());
        return new Incident(
                id,
                stored.map(IncidentState::status).orElse(foreseen),
                ItemLists.items(state, descendants.derived().keySet()),
                ItemLists.items(state, descendants.exposed().keySet()),
                ItemLists.items(state, descendants.frontier()),
                origins.stream().map(Item::id).distinct().toList(),
                ItemLists.refs(state, toRead).sources().stream()
                        .map(each -> new Incident.Unjudged(each.source(), each.revision()))
                        .toList(),
                new QuestionedChanges(this, descendants).listed(),
                descendants.sessions().stream().map(Session::id).toList(),
                descendants.actions().stream().map(Action::id).toList(),
                changed,
                null);
    }

    /** What {@link #holdCopies} has added. */
    record HeldCopies(IntSet quarantined, Map<OutsideLink, IntSet> suspected) {}

    /** Quarantines the copies of quarantined memories, and makes suspects of the doubtful ones. */
    HeldCopies holdCopies(Descendants descendants) {
        ExistingCopies.OfMemories found =
                ExistingCopies.ofMemories(this, descendants.derived().keySet());
        copies.addAll(found.taken());
        IntSet quarantined = (found.taken().isEmpty() || found.doubtful().isEmpty() ? descendants : descendants())
                .derived()
                .keySet();
        Map<OutsideLink, IntSet> suspected = new LinkedHashMap<>();
        found.doubtful().forEach((copy, held) -> {
            if (needsOwnVerdict(state.item(copy)) && linkOf(copy, quarantined).isEmpty()) {
                OutsideLink link = new OutsideLink(Outside.NEAR_COPY, held);
                outside.put(copy, link);
                takeBack(IntSet.of(copy.intValue()));
                suspected
                        .computeIfAbsent(link, first -> new IntLinkedOpenHashSet())
                        .add(copy.intValue());
            }
        });
        return new HeldCopies(found.taken(), suspected);
    }

    /** A copy that derives from another follows the verdict on that, so a page and its notes are read once. */
    private boolean needsOwnVerdict(Item copy) {
        return !copy.erased()
                && !clearedByPerson(copy.ordinal())
                && copy.derivedFrom().stream()
                        .noneMatch(parent ->
                                !parent.erased() && parent.fingerprint().equals(copy.fingerprint()));
    }

    /** Makes these items roots, and says which of them, and of their copies, are new. */
    Optional<Event> addRoots(String id, IntSet items) {
        IntSet newRoots = new IntLinkedOpenHashSet();
        items.intStream().filter(roots::add).forEach(newRoots::add);
        IntSet newCopies = new IntLinkedOpenHashSet();
        ExistingCopies.ofRoots(state, newRoots)
                .intStream()
                .filter(copy -> !roots.contains(copy) && copies.add(copy))
                .forEach(newCopies::add);
        return newRoots.isEmpty()
                ? Optional.empty()
                : Optional.of(new IncidentEvent.RootsAdded(
                        id, ItemLists.refs(state, newRoots), ItemLists.refs(state, newCopies)));
    }
}
