package io.memoryledger.server.node;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.core.Decider;
import io.memoryledger.core.content.Contents;
import io.memoryledger.core.content.MissingContentException;
import io.memoryledger.core.decision.Result;
import io.memoryledger.core.decision.Submission;
import io.memoryledger.core.state.Key;
import io.memoryledger.core.view.LedgerView;
import io.memoryledger.projections.TenantData;
import io.memoryledger.server.store.Append;
import io.memoryledger.server.store.ContentTable;
import io.memoryledger.server.store.EventTable;
import io.memoryledger.server.store.TenantRow;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * One tenant on this node. The object lasts as long as the node; its state is loaded whenever it is needed.
 *
 * <p>Reads see only what is committed. They see what other nodes acknowledged before the last {@link #catchUp}, which
 * the node calls ahead of each query and search.
 */
public final class Tenant implements TenantData {
    private static final int MOST_OVERTAKINGS = 20;

    private final NodeParts parts;
    private final EventTable log;
    private final Residence residence;
    private final Committer committer;
    private final Lane lane;
    private volatile long lastUsed = System.nanoTime();

    Tenant(NodeParts parts, TenantRow row) {
        this.parts = parts;
        log = new EventTable(parts.database().sql(), row);
        residence = new Residence(parts, log, state -> parts.extensions().forEach(each -> each.loaded(this, state)));
        committer = new Committer(parts, this, residence);
        lane = new Lane(
                parts.lanes(), parts.settings().tuning(), parts.settings().limits(), committer::commit);
    }

    public String id() {
        return row().id();
    }

    /** Has the number that stands for the tenant in tables and file names. */
    public TenantRow row() {
        return log.tenant();
    }

    /** How many committed events this node has folded. It does not wait for a commit in flight. */
    public long size() {
        return residence.unlocked().head().size();
    }

    /** Whether its state is in memory. */
    public boolean loaded() {
        return residence.loaded();
    }

    /** Another node can erase a text that this node's state still lists. Then it catches up, and asks again. */
    @Override
    public <T> T read(Function<LedgerView, T> question) {
        lastUsed = System.nanoTime();
        long caughtUpFor = -1;
        for (int attempt = 0; attempt < MOST_OVERTAKINGS; attempt++) {
            try {
                return residence.read(live -> question.apply(new LedgerView(
                        live.state(),
                        contents(),
                        LedgerView.timeOf(live.state(), parts.settings().clock()))));
            } catch (MissingContentException missing) {
                // A read within a read cannot catch up, and leaves that to the outer one.
                if (missing.sequence() == caughtUpFor || residence.heldByThisThread()) {
                    throw missing;
                }
                caughtUpFor = missing.sequence();
                catchUp();
            }
        }
        throw RefusalCode.UNAVAILABLE.because("erasures on another node keep overtaking the call; send it again");
    }

    /** Straight from the database, with no need of the state. It can be ahead of {@link #size}. */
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
        return new ClaimedContents(new ContentTable(log.sql(), row()));
    }

    /** Takes in what other nodes have appended, and says whether there was any. Not for use inside a read. */
    public boolean catchUp() {
        boolean moved = parts.database().shared() && residence.catchUp(log);
        if (moved) {
            parts.announce(extension -> extension.advanced(this, size()));
        }
        return moved;
    }

    /** Commits work that does not come through the lane, such as the first keys. Every extension sees it as any other batch. */
    public void amend(Consumer<Append> work) {
        committer.amend(work);
    }

    /** The rules, for deciding many commands within one {@link #amend}. */
    public Decider deciderFor(Append append) {
        return new Decider(
                id(),
                append.state(),
                committer.environment(append, parts.settings().limits()));
    }

    Optional<Key> key(String id) {
        lastUsed = System.nanoTime();
        Optional<Key> key = residence.unlocked().key(id);
        if (key.isEmpty()) {
            catchUp();
            return residence.unlocked().key(id);
        }
        return key;
    }

    <R> Result.Accepted<R> submit(Submission<R> submission) {
        lastUsed = System.nanoTime();
        return lane.submit(submission).orThrow();
    }

    Committer committer() {
        return committer;
    }

    Residence residence() {
        return residence;
    }

    long lastUsed() {
        return lastUsed;
    }

    /** Lets the state go, so that the next call loads it again. Not for use inside a read. */
    public void evict() {
        residence.unload();
        parts.announce(extension -> extension.evicted(this));
    }
}
