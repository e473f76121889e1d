package io.memoryledger.engine.finality;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.event.AuditEvent.ItemsErased;
import io.memoryledger.api.query.GetErasureStatus;
import io.memoryledger.api.query.GetErasureStatus.ErasureState;
import io.memoryledger.api.query.GetErasureStatus.ErasureStatus;
import io.memoryledger.api.query.GetErasureStatus.ErasureWait;
import io.memoryledger.engine.store.Database;
import io.memoryledger.engine.store.DeletedTenantTable;
import io.memoryledger.engine.store.ErasureTable;
import io.memoryledger.engine.store.StorageException;
import io.memoryledger.engine.store.StoredTenant;
import io.memoryledger.engine.store.TenantRow;
import io.memoryledger.engine.store.Transaction;
import java.util.List;

/** What keeps erasures from being final. */
public record ErasureWaits(Database database) {
    public ErasureStatus answer(StoredTenant tenant, GetErasureStatus query) {
        Long asked = query.erasure();
        long size = tenant.size();
        if (asked != null
                && !(asked >= 0
                        && asked < size
                        && tenant.events().read(asked, 1).get(0).event() instanceof ItemsErased)) {
            throw RefusalCode.NOT_FOUND.because("event " + asked + " is not an erasure");
        }
        List<ErasureWait> waits = new ErasureTable(database.sql())
                .holdersUpTo(tenant.row(), asked == null ? size - 1 : asked).stream()
                        .map(holder -> new ErasureWait(holder, explain(holder)))
                        .toList();
        return new ErasureStatus(waits.isEmpty() ? ErasureState.FINAL : ErasureState.PENDING, waits);
    }

    public List<ErasureWait> ofDeleted(TenantRow tenant) {
        return new DeletedTenantTable(database.sql())
                .holdersOf(tenant).stream()
                        .map(holder -> new ErasureWait(holder, explain(holder)))
                        .toList();
    }

    /** Takes the operator's word for what no node can see: that a node's data folder, or the old log, is destroyed. */
    public void confirmGone(String name) {
        if (name.equals(ErasureTable.WAL)) {
            ErasureTable erasures = new ErasureTable(database.sql());
            erasures.unfinishedBy(name).forEach(erasure -> erasures.finish(name, erasure));
            return;
        }
        try (Transaction transaction = database.begin()) {
            if (!new ErasureTable(transaction.sql()).removeHolder(name)) {
                throw new StorageException("no node has that name; 'ledger erasure status' lists those waited for");
            }
            transaction.commit();
        }
    }

    private String explain(String holder) {
        return switch (holder) {
            case ErasureTable.KEYS -> "The text's keys have not been overwritten yet.";
            case ErasureTable.TABLES ->
                "PostgreSQL's table of keys has not been rewritten yet. A dump or a long transaction delays that.";
            case ErasureTable.WAL ->
                "PostgreSQL's write-ahead log has not been overwritten yet. That takes the rights that"
                        + " postgresql-roles.sql grants, and waits for archiving, replication slots and wal_keep_size.";
            case ErasureTable.UPGRADE ->
                "The files in which release 1 stored text unencrypted have not been rewritten yet.";
            default ->
                "This node has not cleaned its search index yet."
                        + (database.shared()
                                ? " If it is down, start it, or destroy its data folder and run 'ledger confirm-gone'."
                                : "");
        };
    }
}
