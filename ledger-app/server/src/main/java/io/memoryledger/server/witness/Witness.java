package io.memoryledger.server.witness;

import static java.util.Objects.requireNonNull;

import io.memoryledger.api.proof.VerifierKey;
import io.memoryledger.api.query.GetCheckpoint;
import io.memoryledger.api.query.GetConsistencyProof;
import io.memoryledger.api.query.GetInclusionProof;
import io.memoryledger.api.query.GetVerification;
import io.memoryledger.api.query.GetVerifierKey;
import io.memoryledger.api.query.ListEventContents;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.projections.Answer;
import io.memoryledger.server.node.LedgerNode;
import io.memoryledger.server.node.NodeExtension;
import io.memoryledger.server.node.Tenant;
import io.memoryledger.server.store.StorageException;
import io.memoryledger.server.store.StoredEvent;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A node's witness: it signs checkpoints, journals safeguards, and refuses tenants that disagree with either. */
public final class Witness implements NodeExtension {
    private static final Logger LOG = LoggerFactory.getLogger(Witness.class);

    private final Map<String, TenantWitness> tenants = new ConcurrentHashMap<>();
    private final Signer signer = new Signer();
    private volatile @Nullable Opened opened;

    private record Opened(LedgerNode node, WitnessFolder folder) {}

    @Override
    public void open(LedgerNode node) {
        refuseSecondWitness(node);
        WitnessFolder folder = WitnessFolder.join(node.settings().witness(), node.keys(), node.secret());
        opened = new Opened(node, folder);
        node.gauge(
                "ledger.checkpoint.age.seconds",
                "How long the oldest acknowledged change has waited for a checkpoint",
                signer::oldestSeconds);
        node.answer(
                GetCheckpoint.class,
                (tenant, query) -> Answer.withoutText(attest(tenant).note()));
        node.answer(
                GetVerifierKey.class,
                (tenant, query) -> Answer.withoutText(verifierKey().format() + "\n"));
        node.answer(GetVerification.class, (tenant, query) -> Answer.withoutText(verification(tenant)));
        node.answer(
                GetInclusionProof.class,
                (tenant, query) -> Answer.withoutText(prover(tenant).inclusion(query.sequence(), query.size())));
        node.answer(
                GetConsistencyProof.class,
                (tenant, query) -> Answer.withoutText(prover(tenant).consistency(query.from(), query.to())));
        node.answer(ListEventContents.class, ContentPages::list);
        signer.start();
    }

    /** The keys of a tenant that the database lacks are unknown too, so only the log can say what is wrong. */
    @Override
    public void started() {
        List<String> stored = opened().node().tenants().stream().map(Tenant::id).toList();
        for (TenantFolder missing : opened().folder().others(stored)) {
            LOG.error(
                    "The witness has the tenant {}, and the database does not. It is not served. Start the server on the right"
                            + " database, or stop it and bring a backup in with 'ledger restore'.",
                    missing.name());
        }
    }

    @Override
    public void loaded(Tenant tenant, TenantState state) {
        of(tenant).admit(state);
    }

    @Override
    public void beforeAcknowledging(Tenant tenant, List<StoredEvent> appended, long size) {
        TenantWitness witness = of(tenant);
        evictingOnDisagreement(tenant, () -> {
            witness.beforeAcknowledging(appended);
            return witness;
        });
        if (witness.hasUnsigned()) {
            signer.noteChange(witness);
        }
    }

    @Override
    public void dropProjections() {
        StoredTree.dropAll(opened().node().database().sql());
    }

    /** A checkpoint that covers every event which this node has folded, and which the witness holds durably. */
    public Attestation attest(Tenant tenant) {
        return evictingOnDisagreement(tenant, of(tenant)::current);
    }

    public VerifierKey verifierKey() {
        return opened().folder().keys().verifier();
    }

    @Override
    public void close() {
        signer.close();
        Opened present = opened;
        if (present != null) {
            present.folder().close();
        }
    }

    /** Safeguards acknowledged by a node with a witness of its own would be missing from the one that a restore reads. */
    private static void refuseSecondWitness(LedgerNode node) {
        Path witness = node.settings().witness();
        // A first node makes the witness before any tenant, so in this order nodes that start at once all pass.
        if (!witness.startsWith(node.settings().data())
                && node.database().hasOtherNodes()
                && !node.tenants().isEmpty()
                && WitnessFolder.isNew(witness)) {
            throw new StorageException(
                    "there is no witness in " + witness + ", and other nodes are running on this"
                            + " database; give the --witness that they use, or mount its storage. If it is lost, stop every node first");
        }
    }

    private GetVerification.Verification verification(Tenant tenant) {
        Attestation head = attest(tenant);
        return new GetVerification.Verification(
                head.checkpoint().origin(),
                head.size(),
                head.checkpoint().root().base64(),
                head.signedAt(),
                verifierKey().format(),
                of(tenant).rehashedFrom());
    }

    private Prover prover(Tenant tenant) {
        return new Prover(new StoredTree(tenant.events()), attest(tenant).checkpoint());
    }

    /** Out of memory, the tenant answers nothing until a load has checked it again. */
    private static <T> T evictingOnDisagreement(Tenant tenant, Supplier<T> work) {
        try {
            return work.get();
        } catch (WitnessException e) {
            tenant.evict();
            throw e;
        }
    }

    private TenantWitness of(Tenant tenant) {
        return tenants.computeIfAbsent(
                tenant.id(),
                id -> new TenantWitness(
                        tenant,
                        opened().folder().of(id),
                        opened().node().settings().clock()));
    }

    private Opened opened() {
        return requireNonNull(opened, "the node is not open");
    }
}
