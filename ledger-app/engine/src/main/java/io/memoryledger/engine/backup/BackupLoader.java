package io.memoryledger.engine.backup;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.model.IssuedKey;
import io.memoryledger.api.proof.CompactRange;
import io.memoryledger.api.proof.Hash;
import io.memoryledger.engine.store.CapturingTenants;
import io.memoryledger.engine.store.ContentRow;
import io.memoryledger.engine.store.CredentialTable;
import io.memoryledger.engine.store.StorageException;
import io.memoryledger.engine.store.TenantRow;
import io.memoryledger.engine.store.TenantTable;
import io.memoryledger.engine.store.Transaction;
import io.memoryledger.engine.witness.StoredRow;
import io.memoryledger.engine.witness.WitnessFolder;
import io.memoryledger.engine.witness.WitnessedEvents;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;

/** The second pass over a backup: stores its rows, without the text erased since, and the events that follow. */
final class BackupLoader implements BackupRecords.Visitor {
    private static final int BATCH_ROWS = 1_000;
    private static final int BATCH_BYTES = 4 << 20;

    private final Transaction transaction;
    private final JdbcTemplate sql;
    private final Map<String, TenantPlan> plans;
    private final WitnessFolder witness;
    private final List<Object[]> events = new ArrayList<>();
    private final List<ContentRow> contents = new ArrayList<>();
    private final Set<String> inBackup = new HashSet<>();
    private @Nullable Current current;
    private long bytes;

    private record Current(TenantRow row, TenantPlan plan, CompactRange tree) {}

    BackupLoader(Transaction transaction, Map<String, TenantPlan> plans, WitnessFolder witness) {
        this.witness = witness;
        this.transaction = transaction;
        sql = transaction.sql();
        this.plans = plans;
    }

    @Override
    public void tenant(String id) {
        inBackup.add(id);
        current = new Current(new TenantTable(sql).reserve(id), requireNonNull(plans.get(id)), CompactRange.empty());
    }

    @Override
    public void event(StoredRow row) {
        Current tenant = requireNonNull(current);
        if (tenant.tree().size() < tenant.plan().report().events()) {
            store(row);
        }
    }

    private void store(StoredRow row) {
        Current tenant = requireNonNull(current);
        long sequence = tenant.tree().size();
        tenant.tree().append(Hash.ofLeaf(row.leaf()));
        events.add(new Object[] {tenant.row().place(sequence), row.leaf()});
        bytes += row.leaf().length;
        StoredRow.Salted content = row.content();
        if (content != null && !tenant.plan().gone().test(sequence)) {
            contents.add(new ContentRow(sequence, content.salt(), content.body()));
            bytes += content.body().length;
        }
        if (events.size() == BATCH_ROWS || bytes > BATCH_BYTES) {
            flush();
        }
    }

    @Override
    public void key(String id, Hash hash) {
        Current tenant = requireNonNull(current);
        if (tenant.plan().liveKeys().contains(id)) {
            new CredentialTable(sql).add(tenant.row(), id, hash);
        }
    }

    @Override
    public void checkpoint(String note) {
        endTenant();
    }

    /** Stores the tenants that the backup lacks. */
    void finish() {
        plans.forEach((id, plan) -> {
            if (!inBackup.contains(id)) {
                tenant(id);
                endTenant();
            }
        });
    }

    private void endTenant() {
        Current tenant = requireNonNull(current);
        RestoredTenant report = tenant.plan().report();
        WitnessedEvents later = new WitnessedEvents(witness.of(report.tenant()));
        for (long sequence = report.events(); sequence < report.events() + report.recovered(); sequence++) {
            store(new StoredRow(later.get(sequence), null));
        }
        tenant.plan().appended().forEach(this::store);
        flush();
        new CapturingTenants(sql).set(tenant.row(), tenant.plan().hasOpenJobs());
        IssuedKey issued = tenant.plan().newKey();
        if (issued != null) {
            key(issued.keyId(), CredentialTable.hashOf(issued.key()));
        }
        if (!tenant.tree().root().equals(tenant.plan().checkpoint().root())) {
            throw new StorageException("the backup's file changed while it was being restored");
        }
    }

    private void flush() {
        sql.batchUpdate("INSERT INTO events (place, leaf) VALUES (?, ?)", events);
        transaction.events(requireNonNull(current).row()).rows().insert(contents);
        events.clear();
        contents.clear();
        bytes = 0;
    }
}
