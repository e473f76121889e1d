package io.memoryledger.core.restore;

import io.memoryledger.api.event.AuditEvent;
import io.memoryledger.api.event.CaptureEvent;
import io.memoryledger.api.event.Event;
import io.memoryledger.api.event.SequenceRange;
import io.memoryledger.core.state.TenantState;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Works out which events' content a restore goes without: what its backup lacks, and what an earlier restore had lost
 * when something was forgotten. Forgetting cannot look into lost text, so a newer backup must not bring that back.
 */
public final class UnrestoredText {
    private final TenantState state;
    private final long backedUp;
    private final Set<SequenceRange> ranges = new HashSet<>();

    /** {@code state} has folded the backup's events, and will fold the later ones. */
    public UnrestoredText(TenantState state) {
        this.state = state;
        backedUp = state.size();
        ranges.addAll(state.lostText());
    }

    /** Takes each event that came after the backup. */
    public void follow(Event event) {
        if (event instanceof AuditEvent.ItemsErased
                || event instanceof CaptureEvent.MemoryRetracted
                || (event instanceof CaptureEvent.MemoryWritten written && written.supersedes() != null)) {
            ranges.addAll(state.lostText());
        }
    }

    /** In order, and with none touching the next. */
    public List<SequenceRange> ranges() {
        Deque<SequenceRange> merged = new ArrayDeque<>();
        Stream.concat(ranges.stream(), Stream.of(new SequenceRange(backedUp, state.size())))
                .filter(range -> range.from() < range.to())
                .sorted(Comparator.comparingLong(SequenceRange::from))
                .forEach(range -> {
                    boolean joins = !merged.isEmpty() && merged.getLast().to() >= range.from();
                    SequenceRange start = joins ? merged.removeLast() : range;
                    merged.add(new SequenceRange(start.from(), Math.max(start.to(), range.to())));
                });
        return List.copyOf(merged);
    }
}
