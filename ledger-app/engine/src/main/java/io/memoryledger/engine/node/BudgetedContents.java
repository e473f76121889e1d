package io.memoryledger.engine.node;

import io.memoryledger.core.content.Contents;
import io.memoryledger.engine.store.ContentTable;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** Stored content, counted against the reading request's {@linkplain ReplyMemoryBudget room}. */
record BudgetedContents(ContentTable table) implements Contents {
    @Override
    public Map<Long, String> readAll(Collection<Long> sequences) {
        ReplyMemoryBudget.Claim claim = ReplyMemoryBudget.current().orElse(null);
        if (claim == null) {
            return table.readAll(sequences);
        }
        if (sequences.size() > 1) {
            claim.willRead(table.sizesOf(sequences).values().stream().reduce(0L, Long::sum));
            return table.readAll(sequences);
        }
        Map<Long, String> one = table.readAll(sequences);
        one.values().forEach(json -> claim.keeps(json.length()));
        return one;
    }

    @Override
    public <T> List<List<T>> inLots(List<T> all, ToLongFunction<T> sequence) {
        return table.inLots(all, sequence);
    }
}
