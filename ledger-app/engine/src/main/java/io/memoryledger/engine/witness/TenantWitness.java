package io.memoryledger.engine.witness;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.proof.Checkpoint;
import io.memoryledger.api.proof.CompactRange;
import io.memoryledger.api.proof.Origin;
import io.memoryledger.core.state.Safeguards;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.engine.store.StoredEvent;
import io.memoryledger.engine.store.StoredTenant;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one tenant's witness up with its log. No checkpoint covers a safeguard that the journal lacks. A thread that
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

    private volatile @Nullable Attestation newest;
    private volatile Position acknowledged = new Position("", 0, 0);

    /** A log whose safeguards all lie among its first {@code safeguarded} events. */
    private record Position(String log, long size, long safeguarded) {
        static Position of(TenantState state) {
            return new Position(state.log(), state.size(), state.safeguardedSize());
        }
    }

    TenantWitness(StoredTenant tenant, TenantFolder folder, Clock clock) {
        this.tenant = tenant;
        this.folder = folder;
        this.clock = clock;
        tree = new TenantTree(tenant.events());
    }

    StoredTenant tenant() {
        return tenant;
    }

    /** Checks a freshly loaded state, and witnesses whatever a crash left unwitnessed. */
    synchronized void admit(TenantState state) {
        forget();
        if (state.size() > 0 && folder.newest().isEmpty()) {
            LOG.warn(
                    "The witness has nothing of tenant number {}, and starts from its {} events as they stand. If the"
                            + " tenant is not new, check that --witness is the folder that this ledger has used.",
                    tenant.row().number(),
                    state.size());
        }
        attest(Position.of(state), state);
    }

    synchronized void forget() {
        tree.forget();
        newest = null;
        acknowledged = new Position("", 0, 0);
    }

    /** Waits for the witness only if a safeguard is not there yet, whichever node committed it. */
    void record(List<StoredEvent> appended) {
        tree.noteCommitted(appended);
        acknowledged = safeguarded();
    }

    boolean hasUnsigned() {
        return acknowledged.size() > signedSize();
    }

    /** Signs what has been acknowledged, without holding up the tenant's writes. */
    synchronized void sign() {
        if (hasUnsigned()) {
            attest(acknowledged, null);
        }
    }

    /** A checkpoint over all that this node has folded. */
    Attestation current() {
        return attest(safeguarded(), null).orElseThrow();
    }

    private Position safeguarded() {
        return tenant.read(view -> {
            Position present = Position.of(view.state());
            if (present.safeguarded() > signedSize()) {
                attest(present, view.state());
            }
            return present;
        });
    }

    synchronized long rehashedFrom() {
        return tree.rehashedFrom();
    }

    private long signedSize() {
        Attestation signed = newest;
        return signed == null ? 0 : signed.size();
    }

    private synchronized Optional<Attestation> attest(Position position, @Nullable TenantState state) {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            Attestation kept = agreed(position);
            newest = kept;
            if (signedSize() >= position.size()) {
                return Optional.ofNullable(kept);
            }
            List<SafeguardJournal.Entry> entries = safeguards(position, state);
            CompactRange grown = tree.grownTo(position.size());
            Checkpoint checkpoint =
                    new Checkpoint(new Origin(tenant.id(), position.log()).format(), grown.size(), grown.root());
            Optional<Attestation> signed = folder.advance(kept, checkpoint, entries, clock.instant());
            if (signed.isPresent()) {
                tree.signed(grown);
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
            throw new WitnessException("the database holds its log " + position.log() + ", and its witness has "
                    + kept.origin().logId() + ", as after a restore into another database");
        }
        tree.verify(kept.checkpoint());
        return kept;
    }

    private List<SafeguardJournal.Entry> safeguards(Position position, @Nullable TenantState state) {
        if (position.safeguarded() <= signedSize()) {
            return List.of();
        }
        if (state == null) {
            throw new WitnessException(
                    "its witness has lost what this node gave it",
                    "Send the call again, and the witness starts again from the events");
        }
        List<SafeguardJournal.Entry> entries = new ArrayList<>();
        tenant.events()
                .between(signedSize(), position.safeguarded())
                .filter(recorded -> Safeguards.include(recorded.event()))
                .forEach(recorded -> entries.add(SafeguardJournal.Entry.of(recorded, state)));
        return entries;
    }
}
