package io.memoryledger.core.twins;

import io.memoryledger.api.model.Scope;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.view.Lookup;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What an erasure takes because recall would show it in the place of a memory that was named. */
public final class ErasedTwins {
    private ErasedTwins() {}

    /** The seeds, with the twins of the named memories and of what derives from them. */
    public static IntSet addedTo(IntSet seeds, Twins twins, List<String> named) {
        Set<StoredMemory> start = new HashSet<>();
        Set<List<Object>> lookedUp = new HashSet<>();
        for (String id : named) {
            StoredMemory memory = Lookup.memory(twins.view().state(), id);
            // A workspace memory stands for every subject's twin of it.
            String subject = memory.scope() == Scope.WORKSPACE ? null : memory.subject();
            start.add(memory);
            if (lookedUp.add(List.of(twins.textOf(memory), Optional.ofNullable(subject)))) {
                start.addAll(twins.of(memory, subject));
            }
        }
        IntSet all = new IntLinkedOpenHashSet(seeds);
        TwinWalk.from(start, twins, memory -> true, Set.of()).forEach(memory -> all.add(memory.ordinal()));
        return all;
    }
}
