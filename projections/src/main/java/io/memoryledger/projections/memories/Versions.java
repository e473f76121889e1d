package io.memoryledger.projections.memories;

import io.memoryledger.api.model.Memories;
import io.memoryledger.api.query.ListVersions;
import io.memoryledger.core.state.MemoryChange;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.view.Lookup;
import io.memoryledger.projections.Answer;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.reading.ItemTexts;
import io.memoryledger.projections.reading.MemoryWithoutText;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Follows supersessions both ways. */
public final class Versions {
    private static final int MOST = 100;

    private Versions() {}

    public static Answer<Memories> of(TenantData tenant, ListVersions query) {
        List<MemoryWithoutText> versions = tenant.read(view -> {
            Set<StoredMemory> found = new HashSet<>();
            Deque<StoredMemory> waiting = new ArrayDeque<>(List.of(Lookup.memory(view.state(), query.id())));
            while (!waiting.isEmpty() && found.size() < MOST) {
                StoredMemory memory = waiting.remove();
                if (found.add(memory)) {
                    memory.supersedes().ifPresent(waiting::add);
                    for (MemoryChange change : memory.changes()) {
                        if (change.successor().orElse(null) instanceof StoredMemory newer) {
                            waiting.add(newer);
                        }
                    }
                }
            }
            return found.stream()
                    .sorted(Comparator.comparingInt(StoredMemory::row))
                    .map(memory -> MemoryWithoutText.of(memory, view.now()))
                    .toList();
        });
        ItemTexts texts = MemoryWithoutText.texts(tenant, versions);
        return texts.shownIn(tenant, new Memories(MemoryWithoutText.with(texts, versions)));
    }
}
