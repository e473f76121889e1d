package io.memoryledger.engine.node;

import io.memoryledger.api.Call;
import io.memoryledger.api.command.CreateTenant;
import io.memoryledger.api.command.DeleteTenant;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.model.IssuedKey;
import io.memoryledger.api.query.ListTenants;
import io.memoryledger.api.query.TenantSummary;
import io.memoryledger.core.decision.Result;
import io.memoryledger.core.decision.SearchResults;
import io.memoryledger.core.decision.Submission;
import io.memoryledger.core.input.CallValidator;
import io.memoryledger.core.view.Lookup;
import io.memoryledger.engine.finality.ErasureWaits;
import io.memoryledger.engine.store.DamagedLogException;
import io.memoryledger.engine.store.Database;
import io.memoryledger.engine.store.DeletedTenantTable;
import io.memoryledger.engine.store.DeletedTenantTable.Deletion;
import io.memoryledger.engine.store.EventTable;
import io.memoryledger.engine.store.TenantRow;
import io.memoryledger.engine.store.TenantTable;
import io.memoryledger.engine.store.Transaction;
import io.memoryledger.projections.reading.Page;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Creates, lists and deletes tenants. Listing and deleting load none, so they also work for one that is not served. */
final class OperatorCalls {
    private static final Duration WAIT_FOR_NODES = Duration.ofSeconds(5);
    private static final Duration LOOK = Duration.ofMillis(50);

    private final NodeParts parts;
    private final Database database;
    private final Tenants tenants;
    private final Credentials credentials;
    private final TenantTable table;
    private final DeletedTenantTable deleted;

    OperatorCalls(NodeParts parts, Tenants tenants, Credentials credentials) {
        this.parts = parts;
        this.tenants = tenants;
        this.credentials = credentials;
        database = parts.database();
        table = new TenantTable(database.sql());
        deleted = new DeletedTenantTable(database.sql());
    }

    @SuppressWarnings("unchecked") // Each reply is of the type that its call names.
    <R> Result.Accepted<R> dispatch(Caller caller, Call<R> call) {
        CallValidator.check(call, parts.settings().limits());
        if (call instanceof CreateTenant create) {
            return (Result.Accepted<R>) create(caller, create);
        }
        return new Result.Accepted<>(
                (R) (call instanceof DeleteTenant delete ? delete(delete.id()) : list((ListTenants) call)), false);
    }

    /** This node's part in a deletion. It can be done any number of times. */
    void drop(TenantRow row) {
        stopServing(row);
        parts.indexes().drop(row);
        parts.snapshots().drop(row);
        clearWitness(row.id());
    }

    private Result.Accepted<IssuedKey> create(Caller caller, CreateTenant create) {
        if (deleted.find(create.id())
                .filter(earlier -> deleted.nodesWith(earlier.tenant()).isEmpty())
                .isPresent()) {
            // A node that the operator gave up may have written there last.
            clearWitness(create.id());
        }
        Result.Accepted<IssuedKey> issued = tenants.reserve(create.id())
                .submit(new Submission<>(caller.actor(), create, SearchResults.NONE, caller.correlation()));
        if (!issued.created()) {
            credentials.awaitLeaseExpiry();
        }
        return issued;
    }

    /** The database comes first. Whatever fails after its commit, the nodes finish in the background. */
    private DeleteTenant.DeletedTenant delete(String id) {
        try {
            table.find(id).filter(row -> database.events(row).end() > 0).ifPresent(this::commitDeletion);
        } finally {
            credentials.awaitLeaseExpiry();
        }
        Deletion deletion = deleted.find(id).orElseThrow(() -> Lookup.missing("tenant", id));
        stopServing(deletion.tenant());
        long deadline = System.nanoTime() + WAIT_FOR_NODES.toNanos();
        while (!deleted.nodesWith(deletion.tenant()).isEmpty() && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(LOOK.toNanos());
        }
        return new DeleteTenant.DeletedTenant(id, deletion.at(), deleted.holdersOf(deletion.tenant()));
    }

    private void commitDeletion(TenantRow row) {
        try (Transaction transaction = database.beginHolding(row)) {
            tenants.of(row).holder().delete(() -> {
                new DeletedTenantTable(transaction.sql())
                        .add(row, parts.settings().clock().instant());
                transaction.commit();
            });
        }
    }

    private void stopServing(TenantRow row) {
        tenants.drop(row);
        // H2 shows a commit whose sync failed, and the mark must not outlive the deletion.
        database.sync();
        parts.witness().markDeleted(database.events(row));
    }

    private void clearWitness(String id) {
        if (table.find(id).isEmpty()) {
            parts.witness().removeDeleted(id);
        }
    }

    private ListTenants.TenantPage list(ListTenants query) {
        int after = Page.position(query.cursor(), 0);
        List<TenantRow> served = table.all();
        Map<TenantRow, Instant> deletedAt =
                deleted.unfinished().stream().collect(Collectors.toMap(Deletion::tenant, Deletion::at));
        Stream<TenantRow> rows = Stream.concat(served.stream(), deletedAt.keySet().stream())
                .distinct()
                .filter(row -> row.number() > after)
                .sorted(Comparator.comparingInt(TenantRow::number));
        Page<TenantSummary> page = Page.of(rows, query.limit(), TenantRow::number)
                .map(row -> summary(database.events(row), deletedAt.get(row)));
        return new ListTenants.TenantPage(page.entries(), page.next());
    }

    private TenantSummary summary(EventTable log, @Nullable Instant deletedAt) {
        String id = log.tenant().id();
        return deletedAt == null
                ? new TenantSummary(id, createdAt(log), log.end(), null, List.of())
                : new TenantSummary(id, null, log.end(), deletedAt, new ErasureWaits(database).ofDeleted(log.tenant()));
    }

    private static @Nullable Instant createdAt(EventTable log) {
        try {
            return log.read(0, 1).stream().map(RecordedEvent::at).findFirst().orElse(null);
        } catch (DamagedLogException damaged) {
            return null;
        }
    }
}
