package io.memoryledger.engine.witness;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.proof.VerifierKey;
import io.memoryledger.api.query.GetCheckpoint;
import io.memoryledger.api.query.GetConsistencyProof;
import io.memoryledger.api.query.GetInclusionProof;
import io.memoryledger.api.query.GetVerification;
import io.memoryledger.api.query.GetVerifierKey;
import io.memoryledger.api.query.ListEventContents;
import io.memoryledger.api.query.Query;
import io.memoryledger.api.query.StartVerification;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.engine.store.Database;
import io.memoryledger.engine.store.DeletedTenantTable;
import io.memoryledger.engine.store.EventTable;
import io.memoryledger.engine.store.KeyFolder;
import io.memoryledger.engine.store.ServerSecret;
import io.memoryledger.engine.store.StoredEvent;
import io.memoryledger.engine.store.StoredTenant;
import io.memoryledger.engine.store.TenantRow;
import io.memoryledger.engine.store.TenantTable;
import io.memoryledger.engine.store.VerificationTable;
import io.memoryledger.engine.store.WitnessPlace;
import io.memoryledger.engine.support.NodeMeters;
import io.memoryledger.projections.Answer;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A node's witness: it keeps a copy of every event, signs checkpoints, and refuses tenants that disagree with either. */
public final class Witness implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Witness.class);

    private final Map<TenantRow, TenantWitness> tenants = new ConcurrentHashMap<>();
    private final Signer signer = new Signer();
    private final WitnessFolder folder;
    private final Clock clock;
    private final VerificationRuns runs;

    /** Refuses unless every other node that is running on the database has this very witness. */
    public Witness(
            WitnessPlace place,
            Database database,
            KeyFolder keys,
            ServerSecret secret,
            Clock clock,
            NodeMeters meters) {
        this.clock = clock;
        runs = new VerificationRuns(new VerificationTable(database, secret), clock);
        folder = SharedWitness.join(place, database, keys, secret);
        meters.gauge(
                "ledger.checkpoint.age.seconds",
                "How long the oldest acknowledged change has waited for a checkpoint",
                signer::oldestSeconds);
        signer.start();
    }

    /** Empty for a query that is not about checkpoints or proofs. */
    @SuppressWarnings("unchecked") // Each reply is of the type that its query names.
    public <R> Optional<Answer<R>> answer(StoredTenant tenant, Query<R> query) {
        Answer<?> answer = null;
        if (query instanceof GetCheckpoint) {
            answer = Answer.withoutText(attest(tenant).note());
        } else if (query instanceof GetVerifierKey) {
            answer = Answer.withoutText(verifierKey().format() + "\n");
        } else if (query instanceof GetVerification) {
            answer = Answer.withoutText(verification(tenant));
        } else if (query instanceof StartVerification) {
            runs.start(tenant.row(), rehash(tenant));
            answer = Answer.withoutText(verification(tenant));
        } else if (query instanceof GetInclusionProof proof) {
            answer = Answer.withoutText(prover(tenant).inclusion(proof.sequence(), proof.size()));
        } else if (query instanceof GetConsistencyProof proof) {
            answer = Answer.withoutText(prover(tenant).consistency(proof.from(), proof.to()));
        } else if (query instanceof ListEventContents contents) {
            answer = ContentPages.list(tenant, contents);
        }
        return Optional.ofNullable((Answer<R>) answer);
    }

    /** The keys of a tenant that the database lacks are unknown too, so only the log can say what is wrong. */
    public void reportMissing(Database database) {
        List<TenantFolder> others = foldersUnknownTo(database);
        // A tenant that was created or deleted during one look is known to the next.
        List<String> again = others.isEmpty()
                ? List.of()
                : foldersUnknownTo(database).stream().map(TenantFolder::name).toList();
        for (TenantFolder missing :
                others.stream().filter(each -> again.contains(each.name())).toList()) {
            LOG.error(
                    "The witness has the tenant {}, and the database does not. It is not served. Start the server on the right"
                            + " database, or stop it and bring a backup in with 'ledger restore'.",
                    missing.name());
        }
    }

    private List<TenantFolder> foldersUnknownTo(Database database) {
        return folder.others(Stream.concat(
                        new TenantTable(database.sql()).all().stream(),
                        new DeletedTenantTable(database.sql())
                                .unfinished().stream().map(DeletedTenantTable.Deletion::tenant))
                .map(TenantRow::id)
                .toList());
    }

    /** Refuses a freshly loaded state that disagrees with what was witnessed. */
    public void admit(StoredTenant tenant, TenantState state) {
        if (tenant.leaves(0, 1).stream().anyMatch(folder.deletions()::cover)) {
            throw RefusalCode.UNAVAILABLE.because(
                    "the tenant is not served, because it was deleted and this database is from before that; delete it again");
        }
        try {
            of(tenant).admit(state);
        } catch (WitnessException e) {
            throw noted(tenant, e);
        }
    }

    /** Takes note of a commit, without waiting for any storage. A checkpoint follows a little later. */
    public void noteCommit(StoredTenant tenant, List<StoredEvent> appended) {
        TenantWitness witness = of(tenant);
        witness.noteCommitted(appended);
        if (witness.hasUnsigned()) {
            signer.noteChange(witness);
        }
    }

    /** Returns once the tenant's events are durable here, up to the commit that ended at this size. */
    public void keep(StoredTenant tenant, long size) {
        evictingOnDisagreement(tenant, () -> {
            of(tenant).keep(size);
            return size;
        });
    }

    /** A checkpoint that covers every event which this node has folded, and which the witness holds durably. */
    public Attestation attest(StoredTenant tenant) {
        return evictingOnDisagreement(tenant, of(tenant)::current);
    }

    /** Stops writing for a deleted tenant, and keeps it from being restored. Its events must outlast this call. */
    public void markDeleted(EventTable log) {
        Optional.ofNullable(tenants.remove(log.tenant())).ifPresent(TenantWitness::close);
        log.leaves(0, 1)
                .forEach(first -> folder.deletions().add(folder.of(log.tenant().id()), first));
    }

    /** Removes the events and checkpoints of a tenant that is marked as deleted. */
    public void removeDeleted(String tenant) {
        folder.deletions().removeFolder(folder.of(tenant));
    }

    public boolean knowsOfDeletions() {
        return folder.deletions().any();
    }

    /** Fails if the witness cannot take a write now. */
    public void checkWritable() {
        folder.checkWritable();
    }

    public VerifierKey verifierKey() {
        return folder.keys().verifier();
    }

    @Override
    public void close() {
        runs.close();
        signer.close();
        folder.close();
    }

    private GetVerification.Verification verification(StoredTenant tenant) {
        Attestation head = attest(tenant);
        return new GetVerification.Verification(
                head.checkpoint().origin(),
                head.size(),
                head.checkpoint().root().base64(),
                head.signedAt(),
                verifierKey().format(),
                of(tenant).rehashedFrom(),
                runs.last(tenant.row()).orElse(null),
                tenant.events().mismatches().of(tenant.row()));
    }

    Rehash rehash(StoredTenant tenant) {
        return new Rehash(
                tenant.events(), folder.of(tenant.id()), attest(tenant).checkpoint());
    }

    private Prover prover(StoredTenant tenant) {
        return new Prover(new StoredTree(tenant.events()), attest(tenant).checkpoint());
    }

    /** Out of memory, the tenant answers nothing until a load has checked it again. */
    private static <T> T evictingOnDisagreement(StoredTenant tenant, Supplier<T> work) {
        try {
            return work.get();
        } catch (WitnessException e) {
            tenant.evict();
            throw noted(tenant, e);
        }
    }

    private static WitnessException noted(StoredTenant tenant, WitnessException disagreement) {
        if (disagreement.aboutEvents()) {
            tenant.events().noteMismatch(disagreement.finding());
        }
        return disagreement;
    }

    private TenantWitness of(StoredTenant tenant) {
        return tenants.computeIfAbsent(tenant.row(), row -> {
            tenant.refuseIfDeleted();
            return new TenantWitness(tenant, folder.of(row.id()), clock);
        });
    }
}
