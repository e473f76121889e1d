package io.memoryledger.projections.triage;

import io.memoryledger.api.model.Evidence;
import io.memoryledger.api.model.Finding;
import io.memoryledger.core.incident.TriageScope;
import io.memoryledger.core.state.RecordedStep;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * Goes through the sessions' steps in the order in which they happened, and judges each suspect by what its session had
 * seen until then. A suspect with evidence is <em>kept</em>.
 */
final class SessionSweep {
    private static final int MOST_EVIDENCE = 10;

    /** A sentence repeats a kept suspect if that alone accounts for this many of its terms, and for most of them. */
    private static final int REPEATED_TERMS = 3;

    private final TriageScope scope;
    private final Surroundings around;
    private final Comparison comparison;
    private final Int2ObjectMap<Features> suspects;
    private final Int2ObjectMap<Evidence> byMeaning;

    /** What each clean input explains, and each suspect that has shown no trace. */
    private final Int2ObjectMap<int[]> explains;

    private final Int2ObjectMap<List<Evidence>> found = new Int2ObjectOpenHashMap<>();

    /** Kept suspects whose sessions had seen nothing else that is kept, so that clearing the rest would free them. */
    private final IntList stranded = new IntArrayList();

    /** What one session has seen so far. */
    private record Seen(IntSet explained, Int2IntMap keptByTerm) {
        Seen() {
            this(new IntOpenHashSet(), new Int2IntOpenHashMap());
        }

        Seen with(Seen other) {
            explained.addAll(other.explained);
            keptByTerm.putAll(other.keptByTerm);
            return this;
        }
    }

    SessionSweep(
            TriageScope scope,
            Surroundings around,
            Comparison comparison,
            Int2ObjectMap<Features> suspects,
            Int2ObjectMap<int[]> inputs,
            Int2ObjectMap<Evidence> byMeaning) {
        this.scope = scope;
        this.around = around;
        this.comparison = comparison;
        this.suspects = suspects;
        this.explains = inputs;
        this.byMeaning = byMeaning;
    }

    Int2ObjectMap<List<Evidence>> run() {
        Int2IntMap lastRow = new Int2IntOpenHashMap();
        around.steps().forEach(step -> lastRow.put(step.session(), step.row()));
        Int2ObjectMap<Seen> sessions = new Int2ObjectOpenHashMap<>();
        for (Surroundings.Step step : around.steps()) {
            Seen seen = sessions.computeIfAbsent(step.session(), first -> new Seen());
            boolean ends = lastRow.get(step.session()) == step.row();
            if (step.type() == RecordedStep.Type.CONTINUED) {
                // Handed over where it can be, so that a long chain of sessions costs no more than one.
                sessions.merge(step.target(), ends ? seen : new Seen().with(seen), Seen::with);
            } else {
                see(step, seen);
            }
            if (ends) {
                sessions.remove(step.session());
            }
        }
        scope.suspects().keySet().forEach((int suspect) -> judgeOnce(suspect, new Seen()));
        stranded.forEach(this::keepThePathTo);
        found.replaceAll((suspect, evidence) -> evidence.stream()
                .sorted(Comparator.comparing(Evidence::kind))
                .limit(MOST_EVIDENCE)
                .toList());
        return found;
    }

    private void see(Surroundings.Step step, Seen seen) {
        int item = step.target();
        if (scope.suspects().containsKey(item)) {
            // One that no session wrote has no inputs.
            judgeOnce(item, step.type() == RecordedStep.Type.WROTE ? seen : new Seen());
            if (isKept(item) && suspects.containsKey(item)) {
                suspects.get(item).terms().forEach(term -> seen.keptByTerm.put(term, item));
            }
        }
        IntStream.of(explains.getOrDefault(item, IntArrays.EMPTY_ARRAY)).forEach(seen.explained::add);
    }

    private void judgeOnce(int item, Seen seen) {
        if (found.containsKey(item)) {
            return;
        }
        Features features = suspects.get(item);
        if (features == null) {
            found.put(item, List.of(new Evidence(Evidence.Kind.NOT_COMPARED, "its text is gone")));
            return;
        }
        List<Evidence> evidence = comparison.evidence(features, seen.explained);
        Optional.ofNullable(byMeaning.get(item))
                .filter(close -> close.kind() != Evidence.Kind.MEANING || !isMostlyExplained(features, seen))
                .ifPresent(evidence::add);
        Optional.ofNullable(scope.signs().get(item)).ifPresent(evidence::add);
        if (!scope.frontier().contains(item)) {
            if (evidence.isEmpty()) {
                repeatedSuspect(item, features, seen).ifPresent(kept -> evidence.add(linkTo(kept)));
            } else if (seen.keptByTerm.isEmpty()) {
                stranded.add(item);
            }
        }
        found.put(item, evidence);
        if (evidence.isEmpty()) {
            explains.put(item, comparison.passedOn(features, seen.explained));
        }
    }

    private static boolean isMostlyExplained(Features features, Seen seen) {
        return 2 * features.terms().filter(seen.explained::contains).count()
                > features.terms().count();
    }

    /** Behind the frontier, the poison would be in the words of a kept suspect, and not in those of the held text. */
    private OptionalInt repeatedSuspect(int item, Features features, Seen seen) {
        IntStream byEdge = around.suspects().get(item).parents().intStream().filter(this::isKept);
        IntStream byWords = features.sentences().stream().flatMapToInt(sentence -> {
            int[] kept = IntStream.of(sentence)
                    .filter(term -> !seen.explained.contains(term) && seen.keptByTerm.containsKey(term))
                    .map(seen.keptByTerm::get)
                    .toArray();
            return kept.length >= REPEATED_TERMS && 2 * kept.length > sentence.length
                    ? IntStream.of(kept)
                    : IntStream.empty();
        });
        return IntStream.concat(byEdge, byWords).findFirst();
    }

    /** What a suspect plainly carries, or was made from, it got through the suspects before it, however clean they look. */
    private void keepThePathTo(int item) {
        List<Evidence> evidence = found.get(item);
        int cause = scope.suspects().get(item);
        boolean madeFromIt = around.suspects().get(item).parents().contains(cause);
        if (evidence.stream().anyMatch(Comparison::isCertain)
                || (madeFromIt && Finding.of(evidence) == Finding.CARRIES)) {
            for (int next = cause;
                    found.containsKey(next) && !isKept(next);
                    next = scope.suspects().get(next)) {
                found.put(next, List.of(linkTo(item)));
            }
        }
    }

    private boolean isKept(int item) {
        return !found.getOrDefault(item, List.of()).isEmpty();
    }

    private Evidence linkTo(int suspect) {
        return new Evidence(
                Evidence.Kind.LINKED_SUSPECT, around.suspects().get(suspect).id());
    }
}
