package io.memoryledger.engine.node;

import io.memoryledger.api.Call;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.core.content.Contents;
import io.memoryledger.core.content.Hasher;
import io.memoryledger.core.content.MissingContentException;
import io.memoryledger.core.decision.Result;
import io.memoryledger.core.decision.SearchResults;
import io.memoryledger.core.decision.Submission;
import io.memoryledger.core.state.Key;
import io.memoryledger.core.view.LedgerView;
import io.memoryledger.engine.store.EventTable;
import io.memoryledger.engine.store.StoredTenant;
import io.memoryledger.engine.store.TenantRow;
import io.memoryledger.projections.Meanings;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * One tenant on this node. The object lasts as long as the node; its state is loaded whenever it is needed.
 *
 * <p>Reads see only what is committed. They see what other nodes acknowledged before the last {@link #catchUp}, which
 * the node calls ahead of each query and search.
 */
public final class Tenant implements StoredTenant {
    private static final int READ_ATTEMPTS = 20;

    private final NodeParts parts;
    private final EventTable log;
    private final Hasher hasher;
    private final TenantStateHolder holder;
    private final Committer committer;
    private final CommandQueue queue;
    private volatile long lastUsed = System.nanoTime();
    private volatile boolean called;

    Tenant(NodeParts parts, TenantRow row, Runnable onLoad) {
        this.parts = parts;
        log = parts.database().events(row);
        hasher = parts.secret().hasher(row.id());
        holder = new TenantStateHolder(
                parts,
                log,
                state -> {
                    parts.witness().admit(this, state);
                    parts.indexes().noteLoad(this, state.size());
                },
                onLoad);
        committer = new Committer(parts, this, holder);
        queue = new CommandQueue(
                parts.commitThreads(),
                parts.settings().tuning(),
                parts.settings().limits(),
                committer::commitBatch);
    }

    @Override
    public TenantRow row() {
        return log.tenant();
    }

    @Override
    public long size() {
        return holder.unlocked().head().size();
    }

    @Override
    public boolean loaded() {
        return holder.loaded();
    }

    @Override
    public boolean deleted() {
        return holder.deleted();
    }

    /** Another node can erase a text that this node's state still lists. Then it catches up, and asks again. */
    @Override
    public <T> T read(Function<LedgerView, T> question) {
        lastUsed = System.nanoTime();
        long caughtUpFor = -1;
        for (int attempt = 0; attempt < READ_ATTEMPTS; attempt++) {
            try {
                return holder.read(live -> question.apply(new LedgerView(
                        live.state(),
                        contents(),
                        LedgerView.timeOf(live.state(), parts.settings().clock()))));
            } catch (MissingContentException missing) {
                // A read within a read cannot catch up, and leaves that to the outer one.
                if (holder.heldByThisThread()) {
                    throw missing;
                }
                if (missing.sequence() == caughtUpFor) {
                    log.rows().noteMissing(caughtUpFor);
                    throw missing;
                }
                caughtUpFor = missing.sequence();
                catchUp();
            }
        }
        throw RefusalCode.UNAVAILABLE.because("erasures on another node keep overtaking the call; send it again");
    }

    @Override
    public EventTable events() {
        return log;
    }

    @Override
    public List<byte[]> leaves(long from, int limit) {
        return log.leaves(from, limit);
    }

    @Override
    public Contents contents() {
        return new BudgetedContents(log.contents());
    }

    @Override
    public Hasher hasher() {
        return hasher;
    }

    @Override
    public Optional<Meanings> meanings() {
        return parts.indexes().meanings(this);
    }

    @Override
    public Map<String, Instant> keyUses() {
        return parts.keyUses().of(row());
    }

    @Override
    public void catchUp() {
        if (parts.database().shared() && holder.catchUp(log)) {
            parts.indexes().noteSize(this, size());
        }
    }

    Optional<Key> key(String id) {
        called = true;
        lastUsed = System.nanoTime();
        Optional<Key> key = holder.unlocked().key(id);
        if (key.isEmpty()) {
            catchUp();
            return holder.unlocked().key(id);
        }
        return key;
    }

    <R> Result.Accepted<R> submit(Submission<R> submission) {
        called = true;
        lastUsed = System.nanoTime();
        Result<R> result = queue.submit(submission);
        committer.awaitWitness();
        return result.orThrow();
    }

    /** For the server's own commands, which have no route and need no search. */
    Ledger commandsOf(Caller caller) {
        return new Ledger() {
            @Override
            public <R> R call(Call<R> command) {
                return submitOwn(caller, command).reply();
            }
        };
    }

    <R> Result.Accepted<R> submitOwn(Caller caller, Call<R> command) {
        return submit(new Submission<>(caller.actor(), command, SearchResults.NONE, caller.correlation()));
    }

    Committer committer() {
        return committer;
    }

    TenantStateHolder holder() {
        return holder;
    }

    long lastUsed() {
        return lastUsed;
    }

    @Override
    public void evict() {
        called = false;
        holder.unload();
    }

    @Override
    public void evictUnlessCalled() {
        if (!called) {
            evict();
        }
    }
}
