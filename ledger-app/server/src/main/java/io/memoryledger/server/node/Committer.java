package io.memoryledger.server.node;

import io.memoryledger.core.content.Hasher;
import io.memoryledger.core.decision.Environment;
import io.memoryledger.core.decision.Result;
import io.memoryledger.core.decision.Submission;
import io.memoryledger.core.input.Limits;
import io.memoryledger.server.store.Append;
import io.memoryledger.server.store.EventTable;
import io.memoryledger.server.store.StorageException;
import io.memoryledger.server.store.Transaction;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Runs one tenant's batches: lock, catch up, decide, store, make durable, tell the extensions. */
final class Committer {
    private static final long FRESH_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final NodeParts parts;
    private final Tenant tenant;
    private final Residence residence;
    private final Hasher hasher;
    private final Random random = new SecureRandom();
    private volatile long lastBatch = System.nanoTime();

    Committer(NodeParts parts, Tenant tenant, Residence residence) {
        this.parts = parts;
        this.tenant = tenant;
        this.residence = residence;
        hasher = parts.secret().hasher(tenant.id());
    }

    /** A {@link Lane.Commit} that does not throw. The batch gathers for as long as another node has the tenant. */
    List<Result<?>> commit(Supplier<List<Submission<?>>> waiting) {
        long start = System.nanoTime();
        List<Result<?>> results = new ArrayList<>();
        AtomicBoolean deciding = new AtomicBoolean();
        try {
            int events = amend(append -> {
                deciding.set(true);
                results.addAll(decide(append, waiting.get(), parts.settings().limits()));
                deciding.set(false);
            });
            parts.meters().committed(results.size(), events, System.nanoTime() - start);
            return results;
        } catch (RuntimeException | Error failure) {
            List<Submission<?>> batch = waiting.get();
            if (deciding.get() && batch.size() > 1 && !StorageException.isBehind(failure)) {
                // Nothing was committed, and one of them may be to blame, so each gets a turn of its own.
                return batch.stream()
                        .<Result<?>>map(each -> commit(() -> List.of(each)).get(0))
                        .toList();
            }
            return Collections.nCopies(batch.size(), new Result.Refused<>(Failures.unavailable(failure)));
        }
    }

    List<Result<?>> decide(Append append, List<Submission<?>> batch, Limits limits) {
        return parts.commands().submit(append, batch, environment(append, limits));
    }

    Environment environment(Append append, Limits limits) {
        return new Environment(parts.settings().clock(), random, hasher, limits, append.contents());
    }

    /** Commits whatever the work appends, and returns how many events that was. */
    int amend(Consumer<Append> work) {
        // A long replay is done before other nodes are locked out.
        long before = tenant.size();
        if (System.nanoTime() - lastBatch > FRESH_NANOS) {
            tenant.catchUp();
        }
        lastBatch = System.nanoTime();
        Append append;
        try (Transaction transaction = parts.database().beginHolding(tenant.row())) {
            if (parts.database().shared()) {
                residence.catchUp(new EventTable(transaction.sql(), tenant.row()));
            }
            append = residence.change(
                    live -> store(new Append(transaction, tenant.row(), live.state(), live.head()), work, live));
        }
        long size = append.head().size();
        if (size > before) {
            parts.announce(extension -> extension.advanced(tenant, size));
        }
        parts.extensions().forEach(extension -> extension.beforeAcknowledging(tenant, append.events(), size));
        return append.events().size();
    }

    private Append store(Append append, Consumer<Append> work, LiveState live) {
        work.accept(append);
        append.finish();
        if (!append.events().isEmpty()) {
            parts.extensions().forEach(extension -> extension.inTransaction(tenant, append));
            append.transaction().commit();
            append.events().forEach(live::committed);
        }
        return append;
    }
}
