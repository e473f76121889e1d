package io.memoryledger.engine.backup;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.proof.Checkpoint;
import io.memoryledger.api.proof.Hash;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.engine.store.StorageException;
import io.memoryledger.engine.witness.Attestation;
import io.memoryledger.engine.witness.StoredRow;
import io.memoryledger.engine.witness.TenantFolder;
import io.memoryledger.engine.witness.WitnessException;
import io.memoryledger.engine.witness.WitnessFolder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The first pass over a backup: checks it against itself and the witness, and stores nothing. */
final class RestorePlanner implements BackupRecords.Visitor {
    private final NodeSettings settings;
    private final WitnessFolder witness;
    private final boolean acceptLoss;
    private final Map<String, TenantPlan> plans = new LinkedHashMap<>();
    private final List<TenantFolder> useless = new ArrayList<>();
    private @Nullable TenantPlanner current;
    private @Nullable Attestation head;

    RestorePlanner(NodeSettings settings, WitnessFolder witness, boolean acceptLoss) {
        this.settings = settings;
        this.witness = witness;
        this.acceptLoss = acceptLoss;
    }

    @Override
    public void tenant(String id) {
        current = new TenantPlanner(id, settings, witness);
        head = newest(witness.of(id), "has nothing of tenant " + id).orElse(null);
    }

    @Override
    public void event(StoredRow row) {
        requireNonNull(current).add(row, head);
    }

    @Override
    public void key(String id, Hash hash) {
        requireNonNull(current).addKey(id);
    }

    @Override
    public void checkpoint(String note) {
        TenantPlanner planner = requireNonNull(current);
        Checkpoint backup = planner.end(note);
        TenantPlan plan = Optional.ofNullable(head)
                .flatMap(found -> plan(planner, found, backup))
                .orElseGet(planner::planWithoutWitness);
        plans.put(planner.tenant(), plan);
        current = null;
    }

    /** Tenants that were created after the backup come back from the witness alone. */
    Map<String, TenantPlan> finish() {
        for (TenantFolder folder : witness.others(plans.keySet())) {
            newest(folder, null)
                    .flatMap(found -> plan(new TenantPlanner(found.origin().tenant(), settings, witness), found, null))
                    // Without a checkpoint, its creation was never acknowledged.
                    .ifPresentOrElse(plan -> plans.put(plan.report().tenant(), plan), () -> useless.add(folder));
        }
        return plans;
    }

    /** The witnesses whose loss was accepted. */
    List<TenantFolder> useless() {
        return useless;
    }

    private Optional<Attestation> newest(TenantFolder folder, @Nullable String ifAbsent) {
        try {
            Optional<Attestation> found = folder.newest();
            return found.isEmpty() && ifAbsent != null ? doWithout(folder, ifAbsent) : found;
        } catch (WitnessException e) {
            return doWithout(folder, "cannot be relied on, because " + e.finding());
        }
    }

    /** Empty if the witness is of no use, and that is accepted. {@code backup} is null if it lacks the tenant. */
    private Optional<TenantPlan> plan(TenantPlanner planner, Attestation found, @Nullable Checkpoint backup) {
        TenantFolder folder = witness.of(planner.tenant());
        String older = "is older than the backup of tenant " + planner.tenant() + ", or of another history";
        try {
            if (found.journal() == null) {
                if (!planner.isCoveredBy(found)) {
                    requireAcceptance(older);
                }
                return planner.planWithEvents(found).or(() -> doWithout(folder, older));
            }
            Optional<LaterHistory> later = LaterHistory.of(folder.journal().read(found), found, backup);
            if (later.isPresent() && later.get().lostEvents() == null) {
                // What it has from later logs still applies.
                requireAcceptance(older);
            }
            String previous = requireNonNullElse(backup, found.checkpoint()).origin();
            return later.map(history -> planner.planWithSafeguards(previous, found, history))
                    .or(() -> doWithout(folder, older));
        } catch (WitnessException e) {
            return doWithout(folder, "cannot be relied on, because " + e.finding());
        }
    }

    private <T> Optional<T> doWithout(TenantFolder folder, String problem) {
        requireAcceptance(problem);
        useless.add(folder);
        return Optional.empty();
    }

    private void requireAcceptance(String problem) {
        if (!acceptLoss) {
            throw new StorageException(
                    "the witness " + settings.witnessPlace() + " " + problem
                            + ". Without it, whatever was quarantined, retracted, erased or"
                            + " revoked after the backup would come back. Give --witness the server's own, or restore anyway with --accept-loss");
        }
    }
}
