package io.memoryledger.engine.backup;

import io.memoryledger.api.proof.Hash;
import io.memoryledger.engine.witness.DeletionMarks;
import io.memoryledger.engine.witness.StoredRow;
import org.jspecify.annotations.Nullable;

/** Passes a backup on without the tenants that were deleted since. A tenant is known by its first event. */
final class WithoutDeletedTenants implements BackupRecords.Visitor {
    private final BackupRecords.Visitor next;
    private final DeletionMarks deletions;
    private @Nullable String undecided;
    private boolean kept;

    WithoutDeletedTenants(BackupRecords.Visitor next, DeletionMarks deletions) {
        this.next = next;
        this.deletions = deletions;
    }

    @Override
    public void tenant(String id) {
        undecided = id;
    }

    @Override
    public void event(StoredRow row) {
        if (undecided != null) {
            kept = !deletions.cover(row.leaf());
            if (kept) {
                next.tenant(undecided);
            }
            undecided = null;
        }
        if (kept) {
            next.event(row);
        }
    }

    @Override
    public void key(String id, Hash hash) {
        if (kept) {
            next.key(id, hash);
        }
    }

    @Override
    public void checkpoint(String note) {
        if (kept) {
            next.checkpoint(note);
        }
    }
}
