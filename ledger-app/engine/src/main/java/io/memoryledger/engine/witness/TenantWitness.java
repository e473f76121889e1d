package io.memoryledger.engine.witness;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.proof.Checkpoint;
import io.memoryledger.api.proof.CompactRange;
import io.memoryledger.api.proof.Origin;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.engine.store.StoredEvent;
import io.memoryledger.engine.store.StoredTenant;
import java.time.Clock;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one tenant's witness up with its log. No checkpoint covers an event that the witness lacks. A thread that
 * needs the tenant's state takes that first and this object's monitor second.
 */
final class TenantWitness {
    private static final Logger LOG = LoggerFactory.getLogger(TenantWitness.class);

    /** An attempt fails only because another node's has succeeded. */
    private static final int ATTEMPTS = 50;

    private final StoredTenant tenant;
    private final TenantFolder folder;
    private final Clock clock;
    private final TenantTree tree;
    private final EventKeeper keeper;

    private volatile @Nullable Attestation newest;
    private volatile Position acknowledged = Position.NONE;

    /** The end of a commit. */
    private record Position(String log, long size) {
        static final Position NONE = new Position("", 0);

        static Position of(TenantState state) {
            return new Position(state.log(), state.size());
        }
    }

    TenantWitness(StoredTenant tenant, TenantFolder folder, Clock clock) {
        this.tenant = tenant;
        this.folder = folder;
        this.clock = clock;
        tree = new TenantTree(tenant.events());
        keeper = new EventKeeper(folder, tenant.events());
    }

    StoredTenant tenant() {
        return tenant;
    }

    /** Checks a freshly loaded state, and witnesses whatever a crash left unwitnessed. */
    synchronized void admit(TenantState state) {
        forget();
        Position position = Position.of(state);
        Attestation signed = agreed(position);
        requireUnsignedEvents(signed == null ? 0 : signed.size());
        keeper.restartAt(signed == null ? 0 : signed.keptEvents());
        if (state.size() > 0 && signed == null) {
            LOG.warn(
                    "The witness has nothing of tenant number {}, and starts from its {} events as they stand. If the"
                            + " tenant is not new, check that --witness is the one that this ledger has used.",
                    tenant.row().number(),
                    state.size());
        }
        attest(position);
    }

    synchronized void forget() {
        tree.forget();
        newest = null;
        acknowledged = Position.NONE;
    }

    /** Waits for the writes under way. The tenant is deleted, so no other follows. */
    synchronized void close() {
        keeper.close();
        forget();
    }

    void noteCommitted(List<StoredEvent> appended) {
        tree.noteCommitted(appended);
        keeper.noteCommitted(appended);
        acknowledged = present();
    }

    void keep(long size) {
        keeper.keep(size);
        if (signedSize() == 0 && size > 0) {
            // A restore knows a tenant by its checkpoint.
            current();
        }
    }

    boolean hasUnsigned() {
        return !tenant.deleted() && acknowledged.size() > signedSize();
    }

    /** Signs what has been acknowledged, without holding up the tenant's writes. */
    synchronized void sign() {
        if (hasUnsigned()) {
            attest(acknowledged);
        }
    }

    /** A checkpoint over all that this node has folded. */
    Attestation current() {
        return attest(present()).orElseThrow();
    }

    private Position present() {
        return tenant.read(view -> Position.of(view.state()));
    }

    synchronized long rehashedFrom() {
        return tree.rehashedFrom();
    }

    private long signedSize() {
        Attestation signed = newest;
        return signed == null ? 0 : signed.size();
    }

    private synchronized Optional<Attestation> attest(Position position) {
        tenant.refuseIfDeleted();
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            Attestation kept = agreed(position);
            newest = kept;
            long keptEvents = kept == null ? 0 : kept.keptEvents();
            keeper.noteCheckpoint(keptEvents);
            if (keptEvents >= position.size() || signedSize() > position.size()) {
                return Optional.ofNullable(kept);
            }
            keeper.keep(position.size());
            CompactRange grown = tree.grownTo(position.size());
            Checkpoint checkpoint =
                    new Checkpoint(new Origin(tenant.id(), position.log()).format(), grown.size(), grown.root());
            Optional<Attestation> signed = folder.advance(kept, checkpoint, clock.instant());
            if (signed.isPresent()) {
                tree.signed(grown);
                keeper.noteCheckpoint(grown.size());
                newest = signed.get();
                return signed;
            }
        }
        throw RefusalCode.UNAVAILABLE.because("the witness is busy with other nodes; send the call again");
    }

    /** What the witness holds, once the events are seen to agree with it. */
    private @Nullable Attestation agreed(Position position) {
        Attestation kept = folder.newest().orElse(null);
        if (kept == null) {
            tree.forget();
            return null;
        }
        if (position.size() > 0 && !kept.origin().logId().equals(position.log())) {
            throw new WitnessException(
                    "the database holds its log " + position.log() + ", and its witness has "
                            + kept.origin().logId() + ", as after a restore into another database",
                    WitnessException.RESTORE);
        }
        tree.verify(kept.checkpoint());
        return kept;
    }

    /** Events are acknowledged before a checkpoint covers them, and the database must have those too. */
    private void requireUnsignedEvents(long from) {
        WitnessedEvents witnessed = new WitnessedEvents(folder);
        long end = witnessed.end();
        for (long next = from; next < end; ) {
            List<byte[]> stored = tenant.events().leaves(next, (int) Math.min(EventFiles.BLOCK, end - next));
            if (stored.isEmpty()) {
                throw new WitnessException("the database has " + next + " of the " + end + " events in its witness");
            }
            for (byte[] leaf : stored) {
                if (!Arrays.equals(leaf, witnessed.get(next))) {
                    throw new WitnessException("its event " + next + " is not the one in its witness");
                }
                next++;
            }
        }
    }
}
