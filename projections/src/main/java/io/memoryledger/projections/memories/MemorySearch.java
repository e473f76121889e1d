package io.memoryledger.projections.memories;

import io.memoryledger.api.query.ListMemories.MemoryPage;
import io.memoryledger.api.query.SearchMemories;
import io.memoryledger.core.content.Substring;
import io.memoryledger.core.content.TextComparison;
import io.memoryledger.core.state.StoredMemory;
import io.memoryledger.core.view.TenantReader;
import io.memoryledger.projections.Answer;
import io.memoryledger.projections.TenantData;
import io.memoryledger.projections.past.PastState;
import io.memoryledger.projections.reading.ItemTexts;
import io.memoryledger.projections.reading.MemoryWithoutText;
import io.memoryledger.projections.reading.Page;
import io.memoryledger.projections.reading.RowScanner;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An auditor's search. It reads the stored text itself, so it covers every status and trusts no index. */
public final class MemorySearch {
    private MemorySearch() {}

    public static Answer<MemoryPage> find(TenantData tenant, SearchMemories query) {
        int before = Page.position(query.cursor(), Integer.MAX_VALUE);
        TenantReader reader = PastState.asOf(tenant, query.asOf());
        IntStream rows = reader.read(view -> MemoryLists.indexed(view.state(), query.subject(), query.status())
                .map(indexed -> RowScanner.downThrough(indexed, before))
                .orElseGet(() -> RowScanner.down(Math.min(view.state().memoryCount(), before - 1))));
        String text = query.text();
        List<Substring> words = text == null
                ? List.of()
                : Stream.of(TextComparison.normalise(text).split(" ", -1))
                        .distinct()
                        .map(Substring::new)
                        .toList();
        Stream<MemoryWithoutText> found = RowScanner.inBatches(reader, rows, (view, row) -> {
                    StoredMemory memory = new StoredMemory(view.state(), row);
                    boolean wanted = MemoryLists.hasStatus(memory, query.status(), view.now())
                            && (query.kind() == null || memory.kind() == query.kind());
                    return wanted ? MemoryWithoutText.of(memory, view.now()) : null;
                })
                .flatMap(batch -> words.isEmpty() ? batch.stream() : having(words, tenant, batch));
        return MemoryLists.answer(tenant, Page.of(found, query.limit(), MemoryWithoutText::row));
    }

    private static Stream<MemoryWithoutText> having(
            List<Substring> words, TenantData tenant, List<MemoryWithoutText> batch) {
        IntSet matching = new IntOpenHashSet();
        ItemTexts.forEach(tenant, batch.stream().mapToInt(MemoryWithoutText::ordinal), (content, ordinal) -> {
            String searchable = ItemTexts.searchable(content);
            if (words.stream().allMatch(word -> word.isIn(searchable))) {
                matching.add(ordinal);
            }
        });
        return batch.stream().filter(memory -> matching.contains(memory.ordinal()));
    }
}
