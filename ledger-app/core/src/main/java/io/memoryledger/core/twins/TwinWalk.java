package io.memoryledger.core.twins;

import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.StoredMemory;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** A walk along derived edges that also steps from a memory to its subject's twins of it. */
public final class TwinWalk {
    private TwinWalk() {}

    /**
     * The memories reached, with those at the start.
     *
     * @param removable the memories that bring their twins along, and the twins that are brought
     * @param spared neither reached nor passed through, unless at the start
     */
    public static Set<StoredMemory> from(
            Collection<StoredMemory> start, Twins twins, Predicate<StoredMemory> removable, Set<Item> spared) {
        Set<StoredMemory> reached = new HashSet<>(start);
        Set<StoredMemory> lookedUp = new HashSet<>();
        Deque<StoredMemory> waiting = new ArrayDeque<>(reached);
        while (!waiting.isEmpty()) {
            StoredMemory memory = waiting.remove();
            List<Item> next = new ArrayList<>(memory.derivatives());
            if (removable.test(memory) && lookedUp.add(memory)) {
                List<StoredMemory> own = twins.of(memory, memory.subject()).stream()
                        .filter(twin -> twin.subject().equals(memory.subject()) && removable.test(twin))
                        .toList();
                lookedUp.addAll(own);
                next.addAll(own);
            }
            for (Item item : next) {
                if (item instanceof StoredMemory found && !spared.contains(found) && reached.add(found)) {
                    waiting.add(found);
                }
            }
        }
        return reached;
    }
}
