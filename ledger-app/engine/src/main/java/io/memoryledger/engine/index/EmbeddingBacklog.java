package io.memoryledger.engine.index;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.Json;
import io.memoryledger.core.content.Content;
import io.memoryledger.engine.index.VectorClaims.Claim;
import io.memoryledger.projections.recall.Embedding;
import io.memoryledger.projections.recall.IndexFollower;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.lucene.store.AlreadyClosedException;
import org.jspecify.annotations.Nullable;

/** The memories that still lack a vector, which the index itself knows. */
final class EmbeddingBacklog {
    static final int BATCH = 16;

    /** With none, there is never a backlog. */
    private final @Nullable GuardedEmbedder embedder;

    EmbeddingBacklog(@Nullable GuardedEmbedder embedder) {
        this.embedder = embedder;
    }

    Optional<GuardedEmbedder> embedder() {
        return Optional.ofNullable(embedder);
    }

    boolean isStuck() {
        return embedder != null && embedder.isFailing();
    }

    void stop() {
        if (embedder != null) {
            embedder.close();
        }
    }

    int size(TenantRecall tenant) {
        try {
            IndexFollower follower = tenant.index().searchable().orElse(null);
            return follower == null || embedder == null ? 0 : follower.index().backlog(embedder.model());
        } catch (AlreadyClosedException justNow) {
            return 0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Embeds a few, with no lock held meanwhile. Answers whether it got anywhere. */
    boolean embedSome(TenantRecall tenant) {
        TenantIndex index = tenant.index();
        GuardedEmbedder model = embedder;
        if (model == null) {
            return false;
        }
        Map<String, Long> batch = new LinkedHashMap<>();
        if (size(tenant) > 0) {
            index.change(follower -> batch.putAll(follower.index().unembedded(model.model(), BATCH)));
        } else if (tenant.tenant().loaded()) {
            batch.putAll(model.due(tenant.refused()));
        }
        return embed(model, tenant, tenant.claims().claim(batch));
    }

    /** Releases the claim, whatever happens. Answers whether it got anywhere. */
    static boolean embed(GuardedEmbedder model, TenantRecall tenant, Claim claim) {
        try {
            List<String> ids = List.copyOf(claim.memories().keySet());
            boolean any = false;
            for (int from = 0; from < ids.size() && !model.isClosed(); from += BATCH) {
                Map<String, Long> batch = new LinkedHashMap<>(claim.memories());
                batch.keySet().retainAll(ids.subList(from, Math.min(ids.size(), from + BATCH)));
                any |= embedBatch(model, tenant, batch);
            }
            return any;
        } finally {
            tenant.claims().release(claim);
        }
    }

    private static boolean embedBatch(GuardedEmbedder model, TenantRecall tenant, Map<String, Long> batch) {
        // Another node may have done the work.
        Map<Long, Embedding> vectors = new HashMap<>(tenant.vectors().find(batch.values()));
        vectors.putAll(compute(
                model,
                tenant,
                batch.values().stream()
                        .filter(sequence -> !vectors.containsKey(sequence))
                        .toList()));
        Map<String, Embedding> found = new HashMap<>();
        batch.forEach((id, sequence) ->
                Optional.ofNullable(vectors.get(sequence)).ifPresent(vector -> found.put(id, vector)));
        found.forEach((id, vector) ->
                tenant.refused().note(id, requireNonNull(batch.get(id)), vector.isEmpty() && model.isRemote()));
        if (found.isEmpty()) {
            return false;
        }
        tenant.index().change(follower -> follower.embed(found));
        return true;
    }

    /** Texts come from the database, so that one which any node has erased is never sent to the embedder. */
    static Map<Long, Embedding> compute(GuardedEmbedder embedder, TenantRecall tenant, List<Long> sequences) {
        Map<Long, String> contents = tenant.tenant().contents().readAll(sequences);
        List<Long> kept = sequences.stream().filter(contents::containsKey).toList();
        if (kept.size() < sequences.size()) {
            var unused = tenant.followAllNodes();
        }
        List<Embedding> embeddings = kept.isEmpty()
                ? List.of()
                : embedder.embedMemories(kept.stream()
                        .map(sequence -> Json.STRICT
                                .readValue(contents.get(sequence), Content.OfMemory.class)
                                .text())
                        .toList());
        Map<Long, Embedding> computed = new HashMap<>();
        for (int i = 0; i < embeddings.size(); i++) {
            // A refusal is not stored, so that a rebuild asks again.
            if (!embeddings.get(i).isEmpty()) {
                tenant.vectors().put(kept.get(i), embeddings.get(i));
            }
            computed.put(kept.get(i), embeddings.get(i));
        }
        return computed;
    }
}
