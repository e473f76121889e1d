package io.memoryledger.core.incident;

import io.memoryledger.core.state.Action;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.OutsideLink;
import io.memoryledger.core.state.RecordedStep;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.TenantState;
import it.unimi.dsi.fastutil.ints.Int2IntLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntMaps;
import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import it.unimi.dsi.fastutil.ints.IntCollection;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.ints.IntSets;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** Everything that the lineage graph reaches from some items. The walk is iterative, and costs what it reaches. */
public final class Descendants {
    private final TenantState state;
    private final IntPredicate passesNothing;

    private final Int2IntMap derived = new Int2IntLinkedOpenHashMap();
    private final Int2IntMap exposed = new Int2IntLinkedOpenHashMap();
    private final IntSet frontier = new IntLinkedOpenHashSet();
    private final IntSet withoutEdge = new IntLinkedOpenHashSet();
    private final IntSet actions = new IntLinkedOpenHashSet();
    private final IntSet changes = new IntLinkedOpenHashSet();

    /** For each session reached, the step after which its steps have been visited. */
    private final Int2IntMap visitedAfter = new Int2IntLinkedOpenHashMap();

    private final IntArrayFIFOQueue waiting = new IntArrayFIFOQueue();

    /** By edges alone. */
    public Descendants(TenantState state, IntCollection seeds, IntSet released, IntSet cleared) {
        this(state, seeds, released, cleared, Collections.emptySortedMap());
    }

    /**
     * Walks from the seeds.
     *
     * @param released not reached by any edge
     * @param cleared reached only by a derived path from the seeds
     * @param outside reached without an edge, if what each is like is derived
     */
    public Descendants(
            TenantState state,
            IntCollection seeds,
            IntSet released,
            IntSet cleared,
            SortedMap<Integer, OutsideLink> outside) {
        this.state = state;
        this.passesNothing = ordinal -> released.contains(ordinal) || cleared.contains(ordinal);
        visitedAfter.defaultReturnValue(Integer.MAX_VALUE);
        followDerivedEdges(seeds, released);
        // These go first, so that whatever has an edge straight from them is known as the frontier.
        derived.keySet().forEach((int ordinal) -> visitSessionsThatSaw(ordinal, true));
        followSuspects();
        // Oldest first, so that one which another leads to stays behind the frontier.
        outside.forEach((ordinal, link) -> {
            if (derived.containsKey(link.via()) && expose(state.item(ordinal), link.via(), true)) {
                withoutEdge.add(ordinal.intValue());
                followSuspects();
            }
        });
    }

    /** The seeds and all that derived edges reach, each with the item that it was reached from; 0 for a seed. */
    public Int2IntMap derived() {
        return Int2IntMaps.unmodifiable(derived);
    }

    /** All else that any path reaches, each with the item that it was reached from. */
    public Int2IntMap exposed() {
        return Int2IntMaps.unmodifiable(exposed);
    }

    /** Those of the frontier that no edge leads to from anything reached. */
    public IntSet withoutEdge() {
        return IntSets.unmodifiable(withoutEdge);
    }

    /** Those exposed straight to something derived, and those {@link #withoutEdge}. */
    public IntSet frontier() {
        return IntSets.unmodifiable(frontier);
    }

    /** The sessions that saw anything reached, oldest first. */
    public List<Session> sessions() {
        return visitedAfter
                .keySet()
                .intStream()
                .sorted()
                .mapToObj(row -> new Session(state, row))
                .toList();
    }

    /** What those sessions asked the gate afterwards, oldest first. */
    public List<Action> actions() {
        return actions.intStream()
                .sorted()
                .mapToObj(row -> new Action(state, row))
                .toList();
    }

    /** The rows of the retractions and supersessions that sessions made after seeing something derived. */
    public IntSet changes() {
        return IntSets.unmodifiable(changes);
    }

    private void followDerivedEdges(IntCollection seeds, IntSet released) {
        seeds.forEach((int seed) -> {
            derived.put(seed, 0);
            waiting.enqueue(seed);
        });
        while (!waiting.isEmpty()) {
            int parent = waiting.dequeueInt();
            for (Item child : state.item(parent).derivatives()) {
                if (!released.contains(child.ordinal()) && !derived.containsKey(child.ordinal())) {
                    derived.put(child.ordinal(), parent);
                    waiting.enqueue(child.ordinal());
                }
            }
        }
    }

    private void followSuspects() {
        while (!waiting.isEmpty()) {
            int suspect = waiting.dequeueInt();
            state.item(suspect).derivatives().forEach(child -> expose(child, suspect, false));
            visitSessionsThatSaw(suspect, false);
        }
    }

    private void visitSessionsThatSaw(int ordinal, boolean direct) {
        Deque<Session> continuations = new ArrayDeque<>();
        Consumer<RecordedStep> visit = step -> {
            switch (step.type()) {
                case WROTE -> {
                    if (step.item().hasExposedEdges()) {
                        expose(step.item(), ordinal, direct);
                    }
                }
                case ASKED -> actions.add(step.action().row());
                case CHANGED -> {
                    if (direct) {
                        changes.add(step.change().row());
                    }
                }
                case CONTINUED -> continuations.add(step.continuation());
                case SAW, QUERIED -> {}
            }
        };
        state.item(ordinal)
                .sightings()
                .forEach(sighting -> visitSteps(sighting.session(), sighting.row(), sighting.later(), visit));
        while (!continuations.isEmpty()) {
            Session session = continuations.remove();
            visitSteps(session, 0, session.steps(), visit);
        }
    }

    /** Visits only the steps that no earlier visit to this session covered. */
    private void visitSteps(Session session, int after, Stream<RecordedStep> steps, Consumer<RecordedStep> visit) {
        int covered = visitedAfter.get(session.row());
        if (after < covered) {
            visitedAfter.put(session.row(), after);
            steps.takeWhile(step -> step.row() <= covered).forEach(visit);
        }
    }

    /** Says whether it was not reached before. */
    private boolean expose(Item item, int cause, boolean direct) {
        int ordinal = item.ordinal();
        if (derived.containsKey(ordinal) || exposed.containsKey(ordinal) || passesNothing.test(ordinal)) {
            return false;
        }
        exposed.put(ordinal, cause);
        waiting.enqueue(ordinal);
        if (direct) {
            frontier.add(ordinal);
        }
        return true;
    }
}
