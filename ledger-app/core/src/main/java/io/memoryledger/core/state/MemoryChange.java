package io.memoryledger.core.state;

import io.memoryledger.api.event.IncidentEvent.ChangeRef;
import io.memoryledger.core.state.StateTables.ChangeTable;
import io.memoryledger.core.state.StoredMemory.Review;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A retraction or supersession of a memory. Whether it is in force is worked out anew each time. */
public record MemoryChange(TenantState state, int row) {
    public StoredMemory memory() {
        return new StoredMemory(state, table().memory.get(row));
    }

    /** The memory, and the twins that were superseded with it. */
    public List<StoredMemory> memories() {
        return successor().orElse(null) instanceof StoredMemory newer
                ? Stream.concat(Stream.of(memory()), newer.supersededTwins().stream())
                        .toList()
                : List.of(memory());
    }

    /** The changes that one call made share it, and take one verdict. */
    public String id() {
        return "chg-" + table().number.get(row);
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

    public Optional<Session> session() {
        return table().session.isSet(row)
                ? Optional.of(new Session(state, table().session.get(row)))
                : Optional.empty();
    }

    public boolean madeBy(Session session) {
        return table().session.get(row) == session.row();
    }

    /** The first release questioned nothing, so in its logs withholding the successor is enough to undo a change. */
    public boolean inForce() {
        return !table().undoings.isSet(row)
                && !voidedByReview()
                && (table().questionings.isSet(row)
                        || successor().filter(Item::withheld).isEmpty());
    }

    /** Whether a reviewer has reinstated the memory, or has not let the successor take over. */
    public boolean voidedByReview() {
        return table().overruled.isSet(row)
                || (successor().orElse(null) instanceof StoredMemory newer
                        && (newer.review() == Review.PENDING || newer.review() == Review.REJECTED));
    }

    private ChangeTable table() {
        return state.tables.changes;
    }
}
