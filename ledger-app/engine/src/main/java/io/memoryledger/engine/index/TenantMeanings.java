package io.memoryledger.engine.index;

import io.memoryledger.projections.Meanings;
import io.memoryledger.projections.recall.Embedding;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What is computed here is stored, so the backlog does not compute it again. */
record TenantMeanings(TenantRecall tenant, GuardedEmbedder embedder) implements Meanings {
    private static final int PER_READ = 500;

    @Override
    public String model() {
        return embedder.model();
    }

    @Override
    public Map<Long, byte[]> stored(List<Long> memories) {
        Map<Long, byte[]> found = new HashMap<>();
        for (int from = 0; from < memories.size(); from += PER_READ) {
            tenant.vectors()
                    .find(memories.subList(from, Math.min(memories.size(), from + PER_READ)))
                    .forEach((sequence, vector) -> found.put(sequence, vector.bytes()));
        }
        return found;
    }

    @Override
    public Map<Long, byte[]> computed(List<Long> memories) {
        Map<Long, byte[]> found = stored(memories);
        List<Long> missing =
                memories.stream().filter(each -> !found.containsKey(each)).toList();
        for (int from = 0; from < missing.size(); from += EmbeddingBacklog.BATCH) {
            List<Long> batch = missing.subList(from, Math.min(missing.size(), from + EmbeddingBacklog.BATCH));
            EmbeddingBacklog.compute(embedder, tenant, batch)
                    .forEach((sequence, vector) -> found.put(sequence, vector.bytes()));
        }
        return found;
    }

    @Override
    public List<byte[]> of(List<String> texts) {
        return embedder.embed(texts).stream().map(Embedding::bytes).toList();
    }
}
