package io.memoryledger.engine.witness;

import io.memoryledger.api.proof.Checkpoint;
import io.memoryledger.api.proof.CompactRange;
import io.memoryledger.api.proof.Hash;
import io.memoryledger.engine.store.EventTable;
import io.memoryledger.engine.store.StoredEvent;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** Holds a tenant's events to its checkpoints, and extends the tree beyond them. One thread at a time uses it. */
final class TenantTree {
    /** A load hashes at least this many of the newest events itself, and so the whole of a small log. */
    private static final int REHASHED = 4_096;

    private static final int MOST_BATCHES = 4_096;

    private final EventTable log;

    /** The hashes of this node's own commits. It signs these, whatever the rows say by then. */
    private final BlockingQueue<Batch> committed = new LinkedBlockingQueue<>(MOST_BATCHES);

    private @Nullable CompactRange verified;
    private long rehashedFrom;

    private record Batch(long first, List<Hash> leaves) {}

    TenantTree(EventTable log) {
        this.log = log;
    }

    /** Any thread may call it. What does not fit is read from the database later. */
    void noteCommitted(List<StoredEvent> events) {
        if (!events.isEmpty()) {
            var unused = committed.offer(new Batch(
                    events.get(0).recorded().sequence(),
                    events.stream().map(StoredEvent::hash).toList()));
        }
    }

    void forget() {
        verified = null;
        committed.clear();
    }

    long rehashedFrom() {
        return rehashedFrom;
    }

    /** Refuses unless the stored log passes through this checkpoint. */
    void verify(Checkpoint checkpoint) {
        CompactRange known = verified;
        if (known != null && known.size() == checkpoint.size() && known.root().equals(checkpoint.root())) {
            return;
        }
        if (log.comparedWith(checkpoint.size()) == EventTable.Standing.SHORTER) {
            throw new WitnessException("the database has " + log.count() + " of the " + checkpoint.size()
                    + " events that its witness's checkpoint covers");
        }
        CompactRange tree = known != null && known.size() < checkpoint.size()
                ? extend(known.copy(), checkpoint.size())
                : load(checkpoint.size());
        if (!tree.root().equals(checkpoint.root())) {
            // The stored hashes may be at fault rather than the events.
            new StoredTree(log).drop();
            forget();
            rehashedFrom = 0;
            tree = extend(CompactRange.empty(), checkpoint.size());
        }
        if (!tree.root().equals(checkpoint.root())) {
            throw new WitnessException(
                    "its first " + checkpoint.size() + " events do not hash to the root in its witness's checkpoint");
        }
        verified = tree;
    }

    /** The tree of this size. It goes on from the checkpoint that was verified last, or else from nothing. */
    CompactRange grownTo(long size) {
        CompactRange known = verified;
        return extend(known == null ? CompactRange.empty() : known.copy(), size);
    }

    void signed(CompactRange tree) {
        verified = tree;
    }

    private CompactRange load(long size) {
        rehashedFrom = Math.max(0, size - REHASHED) / StoredTree.BLOCK * StoredTree.BLOCK;
        return extend(CompactRange.load(new StoredTree(log), rehashedFrom), size);
    }

    private CompactRange extend(CompactRange tree, long size) {
        StoredTree stored = new StoredTree(log);
        while (tree.size() < size) {
            long sequence = tree.size();
            Batch batch = committed.peek();
            while (batch != null && batch.first() + batch.leaves().size() <= sequence) {
                committed.remove();
                batch = committed.peek();
            }
            Hash leaf = batch != null && batch.first() <= sequence
                    ? batch.leaves().get((int) (sequence - batch.first()))
                    : stored.leaf(sequence);
            tree.append(leaf).forEach(stored::put);
        }
        return tree;
    }
}
