package io.memoryledger.core.state;

import io.memoryledger.api.event.IncidentEvent.ChangeRef;
import io.memoryledger.core.state.StateTables.ChangeTable;
import io.memoryledger.core.state.StoredMemory.Review;
import java.util.Optional;

/** A retraction or supersession of a memory. Whether it is in force is worked out anew each time. */
public record MemoryChange(TenantState state, int row) {
    public StoredMemory memory() {
        return new StoredMemory(state, table().memory.get(row));
    }

    public ChangeRef ref() {
        return new ChangeRef(memory().id(), table().sequence.get(row));
    }

    public boolean isRetraction() {
        return !table().successor.isSet(row);
    }

    /** The newer memory, or the revision that changed a fact's field. */
    public Optional<Item> successor() {
        return isRetraction()
                ? Optional.empty()
                : Optional.of(state.item(table().successor.get(row)));
    }

    public boolean madeBy(Session session) {
        return table().session.get(row) == session.row();
    }

    public boolean inForce() {
        return !table().undoings.isSet(row)
                && !table().overruled.isSet(row)
                && successor().map(MemoryChange::takesOver).orElse(true);
    }

    private static boolean takesOver(Item successor) {
        boolean unapproved = successor instanceof StoredMemory memory
                && (memory.review() == Review.PENDING || memory.review() == Review.REJECTED);
        return !unapproved && !successor.withheld();
    }

    private ChangeTable table() {
        return state.tables.changes;
    }
}
