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
import java.util.HashSet;
import java.util.Set;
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

    /** The copies of quarantined memories, then those of what derives from these copies, and so on. Each text is looked up once. */
    static IntSet ofMemories(RootsAndVerdicts verdicts, IntSet quarantined) {
        TenantState state = verdicts.state;
        Set<Source> ownSources = sourcesOf(state, verdicts.roots);
        Set<Digest> lookedUp = new HashSet<>();
        IntSet reached = new IntOpenHashSet(quarantined);
        IntSet found = new IntLinkedOpenHashSet();
        IntSet originals = quarantined;
        while (!originals.isEmpty()) {
            IntSet copies = RootSelection.withLaterRevisions(originals
                    .intStream()
                    .mapToObj(state::item)
                    .filter(StoredMemory.class::isInstance)
                    .flatMap(original -> original.fingerprint().stream())
                    .filter(lookedUp::add)
                    .flatMap(state::copies)
                    .filter(copy -> !reached.contains(copy.ordinal())
                            && !verdicts.released.contains(copy.ordinal())
                            && !isOf(ownSources, copy)));
            originals = new IntLinkedOpenHashSet();
            IntArrayList waiting = IntArrayList.toList(copies.intStream().filter(reached::add));
            found.addAll(waiting);
            while (!waiting.isEmpty()) {
                int next = waiting.popInt();
                originals.add(next);
                state.item(next).derivatives().stream()
                        .mapToInt(Item::ordinal)
                        .filter(child -> !verdicts.released.contains(child) && reached.add(child))
                        .forEach(waiting::add);
            }
        }
        return found;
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
