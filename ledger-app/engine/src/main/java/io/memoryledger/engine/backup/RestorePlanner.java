package io.memoryledger.engine.backup;

import static java.util.Objects.requireNonNull;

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

    RestorePlanner(NodeSettings settings, WitnessFolder witness, boolean acceptLoss) {
        this.settings = settings;
        this.witness = witness;
        this.acceptLoss = acceptLoss;
    }

    @Override
    public void tenant(String id) {
        current = new TenantPlanner(id, settings, witness);
    }

    @Override
    public void event(StoredRow row) {
        requireNonNull(current).add(row);
    }

    @Override
    public void key(String id, Hash hash) {}

    @Override
    public void checkpoint(String note) {
        TenantPlanner planner = requireNonNull(current);
        Checkpoint backup = planner.end(note);
        TenantFolder folder = witness.of(planner.tenant());
        TenantPlan plan = newest(folder, "has nothing of tenant " + planner.tenant())
                .flatMap(head ->
                        laterHistory(folder, head, backup).map(later -> planner.plan(backup.origin(), head, later)))
                .orElseGet(() -> planner.plan(backup.origin(), null, null));
        plans.put(planner.tenant(), plan);
        current = null;
    }

    /** Tenants that were created after the backup come back empty, with their tombstones and policy. */
    Map<String, TenantPlan> finish() {
        for (TenantFolder folder : witness.others(plans.keySet())) {
            newest(folder, null)
                    .ifPresent(head -> laterHistory(folder, head, null).ifPresent(later -> {
                        String tenant = head.origin().tenant();
                        plans.put(
                                tenant,
                                new TenantPlanner(tenant, settings, witness)
                                        .plan(head.checkpoint().origin(), head, later));
                    }));
        }
        return plans;
    }

    /** The witnesses whose loss was accepted. */
    List<TenantFolder> useless() {
        return useless;
    }

    private Optional<Attestation> newest(TenantFolder folder, @Nullable String ifAbsent) {
        try {
            Optional<Attestation> head = folder.newest();
            return head.isEmpty() && ifAbsent != null ? doWithout(folder, ifAbsent) : head;
        } catch (WitnessException e) {
            return doWithout(folder, "cannot be relied on, because " + e.finding());
        }
    }

    private Optional<LaterHistory> laterHistory(TenantFolder folder, Attestation head, @Nullable Checkpoint backup) {
        String older = "is older than the backup of tenant " + head.origin().tenant() + ", or of another history";
        try {
            Optional<LaterHistory> found = LaterHistory.of(folder.journal().read(head), head, backup);
            if (found.isPresent() && found.get().lostEvents() == null) {
                // What it has from later logs still applies.
                requireAcceptance(older);
            }
            return found.or(() -> doWithout(folder, older));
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
                    "the witness " + settings.witness() + " " + problem
                            + ". Without it, whatever was quarantined, erased or"
                            + " revoked after the backup would come back. Give --witness the server's own folder, or restore anyway with --accept-loss");
        }
    }
}
