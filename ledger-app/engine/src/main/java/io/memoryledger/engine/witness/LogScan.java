package io.memoryledger.engine.witness;

import io.memoryledger.api.event.AuditEvent;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.event.SequenceRange;
import io.memoryledger.api.proof.Checkpoint;
import io.memoryledger.api.proof.CompactRange;
import io.memoryledger.api.proof.Hash;
import io.memoryledger.api.proof.Subtree;
import io.memoryledger.engine.store.EventTable;
import io.memoryledger.engine.store.Head;
import io.memoryledger.engine.store.StoredEvent;
import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongPredicate;

/** Reads a tenant's rows from the first on, trusting none: it checks each event's link and each content's commitment. */
public final class LogScan {
    private final String tenant;
    private final Consumer<String> findings;
    private final Consumer<Subtree> subtrees;
    private final CompactRange tree = CompactRange.empty();
    private final LongSet withoutContent = new LongLinkedOpenHashSet();
    private final LongSet erased = new LongOpenHashSet();
    private List<SequenceRange> lostText = List.of();
    private Head head = Head.EMPTY;

    /** {@code findings} is told of bad content, and {@code subtrees} of each subtree that an event completes. */
    public LogScan(String tenant, Consumer<String> findings, Consumer<Subtree> subtrees) {
        this.tenant = tenant;
        this.findings = findings;
        this.subtrees = subtrees;
    }

    /**
     * Takes the next row.
     *
     * @throws DamagedLogException if it is not the event that follows the last
     */
    public RecordedEvent add(StoredRow row) {
        StoredEvent stored = EventTable.following(tenant, head, row.leaf());
        RecordedEvent recorded = stored.recorded();
        head = head.after(stored);
        tree.append(stored.hash()).forEach(subtrees);
        StoredRow.Salted content = row.content();
        if (content != null && !content.matches(recorded.event())) {
            findings.accept("the content of event " + recorded.sequence() + " does not match the event's commitment");
        } else if (content == null && recorded.event().commitment() != null) {
            withoutContent.add(recorded.sequence());
        }
        if (recorded.event() instanceof AuditEvent.ItemsErased erasure) {
            erased.addAll(erasure.contents());
        } else if (recorded.event() instanceof AuditEvent.LedgerRestored restored) {
            lostText = restored.lostText();
        }
        return recorded;
    }

    /** Reports the content that is gone though no erasure or restore says so. Call it after the last row. */
    public void finish() {
        withoutContent
                .longStream()
                .filter(gone().negate())
                .forEach(sequence ->
                        findings.accept("the content of event " + sequence + " is missing, though no event erased it"));
    }

    /** The sequences of the rows so far that lack the content which they commit to, for whatever reason. */
    long[] withoutContent() {
        return withoutContent.toLongArray();
    }

    /** The sequences whose content the rows so far say was erased, or lost in a restore. */
    public LongPredicate gone() {
        // It outlives the scan, and must not keep all of that in memory.
        LongSet destroyed = erased;
        List<SequenceRange> lost = lostText;
        return sequence -> destroyed.contains(sequence) || lost.stream().anyMatch(range -> range.contains(sequence));
    }

    /** A copy of the tree over the rows so far. */
    public CompactRange tree() {
        return tree.copy();
    }

    public Head head() {
        return head;
    }

    public Hash root() {
        return tree.root();
    }

    /** The sequences whose content the erasures so far have destroyed. */
    public LongSet erased() {
        return erased;
    }

    /** Whether the rows so far are exactly those that the checkpoint covers. */
    public boolean endsAt(Checkpoint checkpoint) {
        return head.size() == checkpoint.size() && root().equals(checkpoint.root());
    }
}
