package io.memoryledger.engine.index;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** The memories of one tenant that are being embedded now, so that a search and the backlog never both do one. */
final class VectorClaims {
    /** @param memories each one's sequence, by its id */
    record Claim(Map<String, Long> memories, CompletableFuture<Void> released) {}

    private final Map<String, CompletableFuture<Void>> claimed = new ConcurrentHashMap<>();
    private volatile CompletableFuture<Void> overdue = CompletableFuture.completedFuture(null);

    /** Takes those of these memories that nobody has taken. */
    Claim claim(Map<String, Long> wanted) {
        Claim claim = new Claim(new LinkedHashMap<>(), new CompletableFuture<>());
        wanted.forEach((id, sequence) -> {
            if (claimed.putIfAbsent(id, claim.released()) == null) {
                claim.memories().put(id, sequence);
            }
        });
        return claim;
    }

    void release(Claim claim) {
        claim.memories().keySet().forEach(claimed::remove);
        claim.released().complete(null);
    }

    CompletableFuture<Void> whenReleased(Collection<String> ids) {
        return CompletableFuture.allOf(ids.stream()
                .map(claimed::get)
                .filter(Objects::nonNull)
                .distinct()
                .toArray(CompletableFuture<?>[]::new));
    }

    void noteOverdue(CompletableFuture<Void> work) {
        overdue = work;
    }

    /** Whether work that a search gave up on is still going on. */
    boolean isOverdue() {
        return !overdue.isDone();
    }
}
