package io.memoryledger.engine.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.event.AuditEvent;
import io.memoryledger.api.event.ItemRefs;
import io.memoryledger.api.event.Leaf;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.model.IssuedKey;
import io.memoryledger.api.proof.Checkpoint;
import io.memoryledger.api.proof.CompactRange;
import io.memoryledger.api.proof.Hash;
import io.memoryledger.api.proof.Origin;
import io.memoryledger.core.Decider;
import io.memoryledger.core.content.ContentStore;
import io.memoryledger.core.decision.Environment;
import io.memoryledger.core.restore.Restoration;
import io.memoryledger.core.restore.SafeguardReplay;
import io.memoryledger.core.restore.UnrestoredText;
import io.memoryledger.core.state.Item;
import io.memoryledger.core.state.Key;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.ItemLists;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.engine.store.EventTable;
import io.memoryledger.engine.store.Head;
import io.memoryledger.engine.store.StorageException;
import io.memoryledger.engine.witness.Attestation;
import io.memoryledger.engine.witness.LogScan;
import io.memoryledger.engine.witness.StoredRow;
import io.memoryledger.engine.witness.WitnessFolder;
import io.memoryledger.engine.witness.WitnessedEvents;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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
    private final Set<String> keysInBackup = new HashSet<>();
    private final WitnessedEvents copy;

    private final Restoration restoration;

    /** The earlier restore that lost the rest of this backup's events. The history that went on from there prevails. */
    private AuditEvent.@Nullable LedgerRestored abandonedAt;

    private long backupSize;

    private record Counts(
            long events, long recovered, @Nullable Long lost, long reapplied) {}

    TenantPlanner(String tenant, NodeSettings settings, WitnessFolder witness) {
        this.tenant = tenant;
        this.settings = settings;
        this.witness = witness;
        copy = new WitnessedEvents(witness.of(tenant));
        scan = new LogScan(
                tenant,
                finding -> {
                    throw damaged(finding);
                },
                subtree -> {});
        Environment environment = new Environment(
                settings.clock(),
                new SecureRandom(),
                witness.keys().secret().hasher(tenant),
                settings.limits(),
                new Reasons());
        restoration = new Restoration(new Decider(tenant, state, environment), this::append);
    }

    String tenant() {
        return tenant;
    }

    /**
     * Takes the backup's next row.
     *
     * @param head the witness's, if it has a usable one
     */
    void add(StoredRow row, @Nullable Attestation head) {
        if (abandonedAt != null) {
            return;
        }
        byte[] witnessed = head != null && state.size() < head.keptEvents() ? copy.find(state.size()) : null;
        if (witnessed != null
                && !Arrays.equals(witnessed, row.leaf())
                && Leaf.parse(witnessed).decode().event() instanceof AuditEvent.LedgerRestored restored
                && requireNonNullElse(restored.lostEvents(), 0L) > 0) {
            abandonedAt = restored;
        } else {
            fold(row);
        }
    }

    void addKey(String id) {
        keysInBackup.add(id);
    }

    /** The backup's own checkpoint, once its events are seen to hash to it. */
    Checkpoint end(String note) {
        Checkpoint checkpoint = Checkpoint.verify(note, witness.keys().verifier());
        backupSize = checkpoint.size();
        if (abandonedAt == null) {
            scan.finish();
            if (!scan.endsAt(checkpoint)) {
                throw damaged("its events do not hash to its checkpoint");
            }
        }
        return checkpoint;
    }

    /** Whether the witness has seen as many events as the backup has. */
    boolean isCoveredBy(Attestation head) {
        return backupSize
                <= (abandonedAt == null ? head.size() : state.size() + requireNonNull(abandonedAt.lostEvents()));
    }

    /**
     * Goes on with the witness's events. Empty if they are not of the backup's history.
     *
     * @throws WitnessException if any is missing; nothing is then folded
     */
    Optional<TenantPlan> planWithEvents(Attestation head) {
        long end = Math.max(head.size(), copy.end());
        if (!leadsTo(head.checkpoint(), end)) {
            return Optional.empty();
        }
        long events = state.size();
        UnrestoredText lostText = new UnrestoredText(state);
        while (state.size() < end) {
            lostText.follow(fold(new StoredRow(copy.get(state.size()), null)).event());
        }
        String previous = origin();
        restoration.startLog(previous, 0L, lostText.ranges());
        return Optional.of(finish(new Counts(events, end - events, 0L, 0), previous, head));
    }

    /** For a witness of the first release, which has only the safeguards among the later events. */
    TenantPlan planWithSafeguards(String previous, Attestation head, LaterHistory later) {
        long events = state.size();
        restoration.startLog(previous, later.lostEvents(), state.lostText());
        long restoredAt = state.size();
        SafeguardReplay replay = new SafeguardReplay(restoration.decider(), this::append);
        later.safeguards().forEach(each -> replay.reapply(each.safeguard(), each.shared()));
        replay.finish();
        return finish(new Counts(events, 0, later.lostEvents(), state.size() - restoredAt), previous, head);
    }

    TenantPlan planWithoutWitness() {
        if (abandonedAt != null) {
            throw new StorageException("an earlier restore set the end of this backup of tenant " + tenant
                    + " aside, and its witness is of no use; move "
                    + witness.of(tenant).path() + " out of the witness, and restore again");
        }
        Counts counts = new Counts(state.size(), 0, null, 0);
        String previous = origin();
        restoration.startLog(previous, null, state.lostText());
        return finish(counts, previous, null);
    }

    /** Whether the witness's events follow those folded so far, and pass through its checkpoint. */
    private boolean leadsTo(Checkpoint checkpoint, long end) {
        CompactRange tree = scan.tree();
        Head head = scan.head();
        while (tree.size() < checkpoint.size()) {
            Hash leaf = Hash.ofLeaf(copy.get(tree.size()));
            tree.append(leaf);
            head = new Head(tree.size(), leaf);
        }
        if (tree.size() > checkpoint.size() || !tree.root().equals(checkpoint.root())) {
            return false;
        }
        while (head.size() < end) {
            head = head.after(EventTable.following(tenant, head, copy.get(head.size())));
        }
        return true;
    }

    private TenantPlan finish(Counts counts, String previousOrigin, @Nullable Attestation witnessed) {
        if (!Objects.equals(counts.lost(), 0L)) {
            restoration.closeSessions();
        }
        // The backup has the secret that a later rotation replaced.
        state.keys().stream()
                .filter(key -> key.rotation() != null && key.rotation() >= counts.events())
                .forEach(key -> keysInBackup.remove(key.id()));
        List<String> lostKeys = restoration.revokeKeysOtherThan(keysInBackup);
        IssuedKey key = restoration.ensureAdmin().orElse(null);
        scan.finish();
        ItemRefs lost = ItemLists.refs(
                state,
                ItemLists.ordinals(IntStream.rangeClosed(1, state.itemCount())
                        .mapToObj(state::item)
                        .filter(Item::lost)));
        RestoredTenant report = new RestoredTenant(
                tenant,
                counts.events(),
                backupSize - counts.events(),
                counts.recovered(),
                counts.lost(),
                counts.reapplied(),
                lost.memories(),
                lost.sources(),
                lostKeys,
                origin(),
                previousOrigin,
                key == null
                        ? null
                        : settings.issuedKeys()
                                .resolve(TenantPlan.fileNameOf(key))
                                .toString());
        return new TenantPlan(
                report,
                appended,
                scan.gone(),
                state.keys().stream()
                        .filter(each -> !each.revoked())
                        .map(Key::id)
                        .collect(Collectors.toSet()),
                key,
                witnessed,
                new Checkpoint(origin(), state.size(), scan.root()),
                state.jobs().pending() > 0);
    }

    private String origin() {
        return new Origin(tenant, state.log()).format();
    }

    private RecordedEvent fold(StoredRow row) {
        RecordedEvent recorded = scan.add(row);
        state.evolve(recorded);
        return recorded;
    }

    private void append(RecordedEvent recorded) {
        StoredRow row =
                new StoredRow(Leaf.of(recorded, scan.head().previous()).bytes(), reasons.remove(recorded.sequence()));
        appended.add(row);
        fold(row);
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
