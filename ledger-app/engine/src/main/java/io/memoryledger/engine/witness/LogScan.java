package io.memoryledger.engine.witness;

import io.memoryledger.api.event.AuditEvent;
import io.memoryledger.api.event.RecordedEvent;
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
import java.util.function.Consumer;

/** Reads a tenant's rows from the first on, trusting none: it checks each event's link and each content's commitment. */
public final class LogScan {
    private final String tenant;
    private final Consumer<String> findings;
    private final Consumer<Subtree> subtrees;
    private final CompactRange tree = CompactRange.empty();
    private final LongSet withoutContent = new LongLinkedOpenHashSet();
    private final LongSet erased = new LongOpenHashSet();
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
            findings.accept("the content of event " + recorded.sequence() + " does not match its commitment");
        } else if (content == null && recorded.event().commitment() != null) {
            withoutContent.add(recorded.sequence());
        }
        if (recorded.event() instanceof AuditEvent.ItemsErased erasure) {
            erased.addAll(erasure.contents());
        }
        return recorded;
    }

    /** Reports the content that is gone though no erasure names it. Call it after the last row. */
    public void finish() {
        withoutContent
                .longStream()
                .filter(sequence -> !erased.contains(sequence))
                .forEach(sequence ->
                        findings.accept("the content of event " + sequence + " is missing, though no event erased it"));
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
