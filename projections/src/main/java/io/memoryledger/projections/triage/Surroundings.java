package io.memoryledger.projections.triage;

import io.memoryledger.core.incident.TriageScope;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.RecordedStep;
import io.memoryledger.core.state.SeenItems;
import io.memoryledger.core.state.Session;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.projections.reading.RowScanner;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * All that a triage needs of the state, taken in one read.
 *
 * @param steps those of the suspects' sessions and of the sessions that these continue, oldest first
 * @param cleanInputs what those sessions saw that may explain a suspect's words
 * @param background a sample of the items that the incident does not reach
 * @param suspects by ordinal
 * @param tools the names in the policy, and those that these sessions asked the gate about
 */
record Surroundings(
        List<Step> steps, IntSet cleanInputs, IntList background, Int2ObjectMap<Links> suspects, Set<String> tools) {
    private static final int BACKGROUND_ITEMS = 1_000;

    /** The target is the item that was seen or written, or the row of the session that continues this one. */
    record Step(int row, int session, RecordedStep.Type type, int target) {}

    /** A suspect's id, and the ordinals of what it derives from. */
    record Links(String id, IntList parents) {}

    static Surroundings of(TenantState state, TriageScope scope) {
        Int2ObjectMap<Links> suspects = new Int2ObjectOpenHashMap<>();
        Deque<Session> waiting = new ArrayDeque<>();
        scope.suspects().keySet().intStream().mapToObj(state::item).forEach(suspect -> {
            IntList parents = IntArrayList.toList(suspect.derivedFrom().stream().mapToInt(Item::ordinal));
            suspects.put(suspect.ordinal(), new Links(suspect.id(), parents));
            suspect.authoredAt().ifPresent(step -> waiting.add(step.session()));
        });
        Set<Session> sessions = new HashSet<>();
        while (!waiting.isEmpty()) {
            Session next = waiting.remove();
            if (sessions.add(next)) {
                next.inheritedAt().forEach(step -> waiting.add(step.session()));
            }
        }
        IntSet doubted = possibleOrigins(state, scope);
        List<Step> steps = new ArrayList<>();
        IntSet clean = new IntOpenHashSet();
        Set<String> tools = new HashSet<>(state.policy().actions().keySet());
        for (Session session : sessions) {
            session.steps().forEach(step -> {
                if (step.isSighting()) {
                    Item item = step.item();
                    steps.add(new Step(step.row(), session.row(), step.type(), item.ordinal()));
                    if (!item.withheld() && !reaches(scope, item.ordinal()) && !doubted.contains(item.ordinal())) {
                        clean.add(item.ordinal());
                    }
                } else if (step.type() == RecordedStep.Type.CONTINUED && sessions.contains(step.continuation())) {
                    steps.add(new Step(
                            step.row(),
                            session.row(),
                            step.type(),
                            step.continuation().row()));
                } else if (step.type() == RecordedStep.Type.ASKED) {
                    tools.add(step.action().name());
                }
            });
        }
        steps.sort(Comparator.comparingInt(Step::row));
        return new Surroundings(steps, clean, background(state, scope, doubted), suspects, tools);
    }

    private static boolean reaches(TriageScope scope, int ordinal) {
        return scope.quarantined().contains(ordinal) || scope.suspects().containsKey(ordinal);
    }

    /**
     * Where the poison may have come from, if the incident was opened downstream of it: all that is untrusted and that a
     * root derives from, or that its session had seen when nothing quarantined could have shaped it. None of it explains
     * anything until a person has cleared it.
     */
    private static IntSet possibleOrigins(TenantState state, TriageScope scope) {
        Deque<Item> waiting = new ArrayDeque<>();
        Set<Session> writers = new HashSet<>();
        scope.roots().intStream().sorted().mapToObj(state::item).forEach(root -> {
            waiting.addAll(root.derivedFrom());
            root.authoredAt()
                    .filter(step -> root.hasExposedEdges() && writers.add(step.session()))
                    .map(step -> SeenItems.before(step).sightings().stream()
                            .map(RecordedStep::item)
                            .toList())
                    .filter(seen -> seen.stream().noneMatch(item -> reaches(scope, item.ordinal())))
                    .ifPresent(waiting::addAll);
        });
        IntSet found = new IntOpenHashSet();
        while (!waiting.isEmpty()) {
            Item item = waiting.remove();
            if (!state.trust().trusted(item)
                    && !scope.clearedByPeople().contains(item.ordinal())
                    && found.add(item.ordinal())) {
                waiting.addAll(item.derivedFrom());
            }
        }
        return found;
    }

    /** Those just before the first root come first, since the attack cannot have shaped them. */
    private static IntList background(TenantState state, TriageScope scope, IntSet doubted) {
        int first = scope.roots().intStream().min().orElse(1);
        return IntArrayList.toList(
                IntStream.concat(RowScanner.down(first - 1), IntStream.rangeClosed(first, state.itemCount()))
                        .filter(ordinal -> !reaches(scope, ordinal) && !doubted.contains(ordinal))
                        .filter(ordinal -> !state.item(ordinal).quarantined())
                        .limit(BACKGROUND_ITEMS));
    }
}
