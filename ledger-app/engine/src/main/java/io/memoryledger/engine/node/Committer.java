package io.memoryledger.engine.node;

import io.memoryledger.core.decision.Environment;
import io.memoryledger.core.decision.Result;
import io.memoryledger.core.decision.Submission;
import io.memoryledger.core.input.Limits;
import io.memoryledger.engine.store.Append;
import io.memoryledger.engine.store.StorageException;
import io.memoryledger.engine.store.Transaction;
import io.memoryledger.engine.support.Failures;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A commit from start to finish, for one tenant. */
final class Committer {
    private static final long FRESH_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final NodeParts parts;
    private final Tenant tenant;
    private final TenantStateHolder state;
    private final Random random = new SecureRandom();
    private volatile long lastBatch = System.nanoTime();
    private volatile long lastCommitEnd;

    Committer(NodeParts parts, Tenant tenant, TenantStateHolder state) {
        this.parts = parts;
        this.tenant = tenant;
        this.state = state;
    }

    /** A {@link CommandQueue.Commit} that does not throw. The batch gathers for as long as another node has the tenant. */
    List<Result<?>> commitBatch(Supplier<List<Submission<?>>> waiting) {
        long start = System.nanoTime();
        List<Result<?>> results = new ArrayList<>();
        AtomicBoolean deciding = new AtomicBoolean();
        try {
            int events = commit(append -> {
                deciding.set(true);
                results.addAll(decide(append, waiting.get(), parts.settings().limits()));
                deciding.set(false);
            });
            parts.meters().committed(results.size(), events, System.nanoTime() - start);
            return results;
        } catch (RuntimeException | Error failure) {
            List<Submission<?>> batch = waiting.get();
            if (deciding.get() && batch.size() > 1 && !StorageException.isBehind(failure)) {
                // Nothing was committed, and one of them may be to blame, so each gets a commit of its own.
                return batch.stream()
                        .<Result<?>>map(each -> commitBatch(() -> List.of(each)).get(0))
                        .toList();
            }
            return Collections.nCopies(batch.size(), new Result.Refused<>(Failures.unavailable(failure)));
        }
    }

    /** Commits the events that the work appends, and returns how many they were. */
    int commit(Consumer<Append> work) {
        // 1. Load the state, and do any long replay before other nodes are locked out.
        state.unlocked();
        if (System.nanoTime() - lastBatch > FRESH_NANOS) {
            tenant.catchUp();
        }
        lastBatch = System.nanoTime();

        // 2. Lock the tenant on every node, and take in what the last holder appended.
        Append append;
        try (Transaction transaction = parts.database().beginHolding(tenant.row())) {
            if (parts.database().shared()) {
                state.catchUp(transaction.events(tenant.row()));
            }

            // 3. Decide, and store events and text durably. Readers wait, as the state is ahead until the commit.
            append = state.change(live -> {
                Append pending = new Append(transaction, tenant.row(), live.state(), live.head());
                work.accept(pending);
                pending.finish();
                // A retry appends nothing, but what it found may not have reached the standby. Its own commit waits for
                // that.
                if (!pending.events().isEmpty() || parts.database().shared()) {
                    transaction.commit();
                    pending.events().forEach(live::committed);
                }
                return pending;
            });
        }

        // 4. The index and capture jobs follow in the background.
        parts.indexes().noteCommit(tenant, append);
        parts.captures().noteCommit(append.events());

        // 5. The witness is written by those who wait for it, so that the next commit need not.
        lastCommitEnd = append.head().size();
        parts.witness().noteCommit(tenant, append.events());
        return append.events().size();
    }

    /** No reply leaves before the witness has every event that it rests on. That holds for a retry and a refusal too. */
    void awaitWitness() {
        parts.witness().keep(tenant, lastCommitEnd);
    }

    /** Sends the batch over Axon to the tenant's aggregate, whose events go into the open transaction. */
    List<Result<?>> decide(Append append, List<Submission<?>> batch, Limits limits) {
        var environment = new Environment(parts.settings().clock(), random, tenant.hasher(), limits, append.contents());
        return parts.commands().submit(append, batch, environment);
    }
}
