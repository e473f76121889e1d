package io.memoryledger.engine.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.event.Leaf;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.model.IssuedKey;
import io.memoryledger.api.proof.Checkpoint;
import io.memoryledger.api.proof.Origin;
import io.memoryledger.core.Decider;
import io.memoryledger.core.content.ContentStore;
import io.memoryledger.core.decision.Environment;
import io.memoryledger.core.restore.Restoration;
import io.memoryledger.core.state.Key;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.engine.store.StorageException;
import io.memoryledger.engine.witness.Attestation;
import io.memoryledger.engine.witness.LogScan;
import io.memoryledger.engine.witness.StoredRow;
import io.memoryledger.engine.witness.WitnessFolder;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Folds one tenant's backup in memory, and decides what follows it. */
final class TenantPlanner {
    private final String tenant;
    private final NodeSettings settings;
    private final WitnessFolder witness;
    private final LogScan scan;
    private final TenantState state = new TenantState();
    private final Map<Long, StoredRow.Salted> reasons = new HashMap<>();
    private final List<StoredRow> appended = new ArrayList<>();

    TenantPlanner(String tenant, NodeSettings settings, WitnessFolder witness) {
        this.tenant = tenant;
        this.settings = settings;
        this.witness = witness;
        scan = new LogScan(
                tenant,
                finding -> {
                    throw damaged(finding);
                },
                subtree -> {});
    }

    String tenant() {
        return tenant;
    }

    void add(StoredRow row) {
        state.evolve(scan.add(row));
    }

    /** The backup's own checkpoint, once its events are seen to hash to it. */
    Checkpoint end(String note) {
        Checkpoint checkpoint = Checkpoint.verify(note, witness.keys().verifier());
        scan.finish();
        if (!scan.endsAt(checkpoint)) {
            throw damaged("its events do not hash to its checkpoint");
        }
        return checkpoint;
    }

    /** With no aftermath there was no witness, and the log only changes its origin. */
    TenantPlan plan(String previousOrigin, @Nullable Attestation witnessed, @Nullable LaterHistory later) {
        long events = state.size();
        Long lost = later == null ? null : later.lostEvents();
        Environment environment = new Environment(
                settings.clock(),
                new SecureRandom(),
                witness.keys().secret().hasher(tenant),
                settings.limits(),
                new Reasons());
        Restoration restoration =
                new Restoration(new Decider(tenant, state, environment), this::append, previousOrigin, lost);
        long restoredAt = state.size();
        if (later != null) {
            later.safeguards().forEach(each -> restoration.reapply(each.safeguard(), each.shared()));
        }
        IssuedKey key = restoration.finish().orElse(null);
        String origin = new Origin(tenant, state.log()).format();
        String keyFile = key == null
                ? null
                : settings.keys().resolve(TenantPlan.fileNameOf(key)).toString();
        return new TenantPlan(
                new RestoredTenant(
                        tenant,
                        events,
                        lost,
                        state.size() - restoredAt - (key == null ? 0 : 1),
                        origin,
                        previousOrigin,
                        keyFile),
                appended,
                scan.erased(),
                state.keys().stream()
                        .filter(each -> !each.revoked())
                        .map(Key::id)
                        .collect(Collectors.toSet()),
                key,
                witnessed,
                new Checkpoint(origin, state.size(), scan.root()));
    }

    private void append(RecordedEvent recorded) {
        StoredRow row =
                new StoredRow(Leaf.of(recorded, scan.head().previous()).bytes(), reasons.remove(recorded.sequence()));
        appended.add(row);
        add(row);
    }

    private StorageException damaged(String finding) {
        return new StorageException("the backup of tenant " + tenant + " is damaged: " + finding);
    }

    /** Holds a new event's content until the event follows. What erasures destroy is known from their events. */
    private final class Reasons implements ContentStore {
        @Override
        public void put(long sequence, byte[] salt, String json) {
            reasons.put(sequence, new StoredRow.Salted(salt, json.getBytes(UTF_8)));
        }

        @Override
        public void erase(List<Long> sequences) {}

        @Override
        public Map<Long, String> readAll(Collection<Long> sequences) {
            throw new IllegalStateException("a restore decides without reading text");
        }
    }
}
