package io.memoryledger.server.recall;

import io.memoryledger.projections.recall.Embedding;
import io.memoryledger.projections.recall.IndexFollower;
import io.memoryledger.projections.recall.IndexedMemory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.store.AlreadyClosedException;

/** The memories that still lack a vector, which the index itself knows. */
final class Backlog {
    private static final int BATCH = 16;

    private final GuardedEmbedder embedder;

    Backlog(GuardedEmbedder embedder) {
        this.embedder = embedder;
    }

    boolean isStuck() {
        return embedder.isFailing();
    }

    void stop() {
        embedder.close();
    }

    int size(TenantIndex index) {
        try {
            IndexFollower follower = index.searchable().orElse(null);
            return follower == null ? 0 : follower.index().backlog(embedder.model());
        } catch (AlreadyClosedException justNow) {
            return 0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Embeds a few, with no lock held meanwhile. Answers whether it got anywhere. */
    boolean work(TenantIndex index, VectorTable vectors) {
        if (size(index) == 0) {
            return false;
        }
        List<IndexedMemory> batch = new ArrayList<>();
        index.change(follower -> batch.addAll(follower.index().unembedded(embedder.model(), BATCH)));
        // Another node may have done the work.
        Map<Long, Embedding> stored =
                vectors.find(batch.stream().map(IndexedMemory::sequence).toList());
        Map<String, Embedding> found = new HashMap<>();
        List<IndexedMemory> missing = new ArrayList<>();
        for (IndexedMemory memory : batch) {
            Embedding embedding = stored.get(memory.sequence());
            if (embedding == null) {
                missing.add(memory);
            } else {
                found.put(memory.id(), embedding);
            }
        }
        List<Embedding> computed = missing.isEmpty()
                ? List.of()
                : embedder.embed(missing.stream().map(IndexedMemory::text).toList());
        for (int i = 0; i < computed.size(); i++) {
            vectors.put(missing.get(i).sequence(), computed.get(i));
            found.put(missing.get(i).id(), computed.get(i));
        }
        index.change(follower -> follower.index().embed(found));
        return !found.isEmpty();
    }
}
