package io.memoryledger.core.incident;

import io.memoryledger.api.event.Digest;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.Source;
import io.memoryledger.core.state.SourceRevision;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.state.TenantState;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the items that have the text of something quarantined, and that no edge leads to. */
final class ExistingCopies {
    private ExistingCopies() {}

    /** A source is no copy of itself: its revisions before the poisoned one stay good, even with the same text. */
    static IntSet ofRoots(TenantState state, IntSet roots) {
        Set<Source> ownSources = sourcesOf(state, roots);
        return RootSelection.withLaterRevisions(roots.intStream()
                .mapToObj(state::item)
                .flatMap(root -> root.fingerprint().stream())
                .distinct()
                .flatMap(state::copies)
                .filter(copy -> !isOf(ownSources, copy)));
    }

    /**
     * @param taken to be quarantined
     * @param doubtful the copies of a text that the tenant had before anything quarantined, as when a page quotes a good
     *     one. They may be the original, or an earlier attack. Each has the oldest quarantined memory with its text
     */
    record OfMemories(IntSet taken, SortedMap<Integer, Integer> doubtful) {}

    /** The copies of quarantined memories, then those of what derives from these copies, and so on. Each text is looked up once. */
    static OfMemories ofMemories(RootsAndVerdicts verdicts, IntSet quarantined) {
        TenantState state = verdicts.state;
        Set<Source> ownSources = sourcesOf(state, verdicts.roots);
        int first = quarantined.intStream().min().orElse(0);
        Set<Digest> lookedUp = new HashSet<>();
        List<List<Item>> ofOlderTexts = new ArrayList<>();
        IntSet reached = new IntOpenHashSet(quarantined);
        Predicate<Item> isLeft = copy -> !reached.contains(copy.ordinal())
                && !verdicts.released.contains(copy.ordinal())
                && !isOf(ownSources, copy);
        IntSet taken = new IntLinkedOpenHashSet();
        IntSet originals = quarantined;
        while (!originals.isEmpty()) {
            Map<Boolean, List<List<Item>>> byAge = originals
                    .intStream()
                    .mapToObj(state::item)
                    .filter(StoredMemory.class::isInstance)
                    .flatMap(original -> original.fingerprint().stream())
                    .filter(lookedUp::add)
                    .map(text -> state.copies(text).toList())
                    .collect(Collectors.partitioningBy(
                            copies -> copies.stream().anyMatch(copy -> copy.ordinal() < first)));
            ofOlderTexts.addAll(byAge.getOrDefault(true, List.of()));
            IntSet copies = RootSelection.withLaterRevisions(byAge.getOrDefault(false, List.of()).stream()
                    .flatMap(List::stream)
                    .filter(isLeft));
            originals = new IntLinkedOpenHashSet();
            IntArrayList waiting = IntArrayList.toList(copies.intStream().filter(reached::add));
            taken.addAll(waiting);
            while (!waiting.isEmpty()) {
                int next = waiting.popInt();
                originals.add(next);
                state.item(next).derivatives().stream()
                        .mapToInt(Item::ordinal)
                        .filter(child -> !verdicts.released.contains(child) && reached.add(child))
                        .forEach(waiting::add);
            }
        }
        SortedMap<Integer, Integer> doubtful = new TreeMap<>();
        for (List<Item> copies : ofOlderTexts) {
            int held = copies.stream()
                    .filter(StoredMemory.class::isInstance)
                    .mapToInt(Item::ordinal)
                    .filter(reached::contains)
                    .min()
                    .orElseThrow();
            copies.stream().filter(isLeft).forEach(copy -> doubtful.put(copy.ordinal(), held));
        }
        return new OfMemories(taken, doubtful);
    }

    private static Set<Source> sourcesOf(TenantState state, IntSet ordinals) {
        return ordinals.intStream()
                .mapToObj(state::item)
                .flatMap(item -> Stream.ofNullable(item instanceof SourceRevision revision ? revision.source() : null))
                .collect(Collectors.toSet());
    }

    private static boolean isOf(Set<Source> sources, Item item) {
        return item instanceof SourceRevision revision && sources.contains(revision.source());
    }
}
