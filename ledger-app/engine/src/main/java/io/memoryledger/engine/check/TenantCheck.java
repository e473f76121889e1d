package io.memoryledger.engine.check;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.proof.Checkpoint;
import io.memoryledger.api.proof.Sha256;
import io.memoryledger.core.state.Key;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.engine.store.CredentialTable;
import io.memoryledger.engine.store.EventTable;
import io.memoryledger.engine.store.SnapshotFiles;
import io.memoryledger.engine.witness.Attestation;
import io.memoryledger.engine.witness.LogScan;
import io.memoryledger.engine.witness.StoredRow;
import io.memoryledger.engine.witness.StoredTree;
import io.memoryledger.engine.witness.TenantFolder;
import io.memoryledger.engine.witness.WitnessException;
import io.memoryledger.engine.witness.WitnessFolder;
import io.memoryledger.engine.witness.WitnessedEvents;
import java.io.IOException;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Replays one tenant from its first event, and compares all else that is stored of it with that. */
final class TenantCheck {
    private final EventTable log;
    private final NodeSettings settings;
    private final WitnessFolder witness;
    private final Consumer<String> findings;
    private final TenantState state = new TenantState();
    private final LogScan scan;
    private boolean copyDamaged;

    /** A state's size and the hash of its bytes. Keeping no more lets a large tenant be checked in the heap that serves it. */
    private record StateHash(long size, String hash) {
        static StateHash of(TenantState state) {
            try {
                MessageDigest digest = Sha256.newDigest();
                state.snapshot().writeTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
                return new StateHash(state.size(), HexFormat.of().formatHex(digest.digest()));
            } catch (IOException e) {
                throw new IllegalStateException("hashing in memory cannot fail", e);
            }
        }
    }

    TenantCheck(EventTable log, NodeSettings settings, WitnessFolder witness, Consumer<String> findings) {
        this.log = log;
        this.settings = settings;
        this.witness = witness;
        this.findings = findings;
        StoredTree stored = new StoredTree(log);
        scan = new LogScan(log.tenant().id(), findings, subtree -> stored.find(subtree.level(), subtree.index())
                .filter(hash -> !hash.equals(subtree.hash()))
                .ifPresent(hash -> findings.accept("the stored Merkle hash of the events from "
                        + (subtree.index() << subtree.level()) + " differs")));
    }

    /** Returns how many events it has replayed. */
    long run() throws IOException {
        Attestation head = witnessed();
        try {
            replay(head, snapshot());
        } catch (LedgerException e) {
            findings.accept(e.detail());
            return state.size();
        } catch (IllegalStateException | NoSuchElementException e) {
            findings.accept("event " + state.size() + " names something that the events before it do not have");
            return state.size();
        }
        scan.finish();
        checkErasures();
        checkCredentials();
        try {
            IndexCheck.compare(log, state, settings, findings);
        } catch (LedgerException e) {
            findings.accept("its recall index cannot be compared: " + e.detail());
        }
        return state.size();
    }

    private void replay(@Nullable Attestation head, @Nullable StateHash snapshot) {
        Checkpoint checkpoint = head == null ? null : head.checkpoint();
        WitnessedEvents copy = new WitnessedEvents(witness.of(log.tenant().id()));
        long copied = head == null ? 0 : Math.max(head.keptEvents(), copy.end());
        StoredRow.forEach(log, 0, log.count(), row -> {
            long sequence = state.size();
            state.evolve(scan.add(row));
            if (sequence < copied) {
                compareWithCopy(copy, sequence, row);
            }
            if (checkpoint != null && state.size() == checkpoint.size() && !scan.endsAt(checkpoint)) {
                findings.accept("its first " + checkpoint.size()
                        + " events do not hash to the root in its witness's checkpoint");
            }
            if (snapshot != null && state.size() == snapshot.size() && !snapshot.equals(StateHash.of(state))) {
                findings.accept("its snapshot differs from a replay of its first " + snapshot.size() + " events");
            }
        });
        if (checkpoint != null && state.size() < checkpoint.size()) {
            findings.accept("the database has " + state.size() + " of the " + checkpoint.size()
                    + " events that its witness's checkpoint covers");
        } else if (state.size() < copied) {
            findings.accept("the database has " + state.size() + " of the " + copied + " events in its witness");
        }
    }

    private void compareWithCopy(WitnessedEvents copy, long sequence, StoredRow row) {
        try {
            if (!Arrays.equals(copy.get(sequence), row.leaf())) {
                findings.accept("its event " + sequence + " is not the one in its witness");
            }
        } catch (WitnessException e) {
            // One damaged file is thousands of events, which would crowd out every other finding.
            if (!copyDamaged) {
                findings.accept(e.finding());
            }
            copyDamaged = true;
        }
    }

    private @Nullable Attestation witnessed() {
        TenantFolder folder = witness.of(log.tenant().id());
        try {
            Attestation head = folder.newest().orElse(null);
            if (head == null) {
                findings.accept("the witness " + settings.witnessPlace()
                        + " has no checkpoint of it, so nothing vouches for its events");
                return null;
            }
            folder.journal().read(head);
            return head;
        } catch (WitnessException e) {
            findings.accept(e.finding());
            return null;
        }
    }

    private @Nullable StateHash snapshot() {
        SnapshotFiles files = new SnapshotFiles(
                settings.data().resolve("snapshots"), witness.keys().secret());
        try {
            return files.read(log).map(loaded -> StateHash.of(loaded.state())).orElse(null);
        } catch (IOException | LedgerException e) {
            findings.accept("its snapshot " + files.fileOf(log.tenant()) + " is unusable: "
                    + requireNonNullElse(e.getMessage(), "it is cut short"));
            return null;
        }
    }

    private void checkErasures() {
        scan.erased()
                .longStream()
                .sorted()
                .filter(sequence -> !log.sql()
                        .queryForList(
                                "SELECT place FROM contents WHERE place = ?",
                                Long.class,
                                log.tenant().place(sequence))
                        .isEmpty())
                .forEach(sequence ->
                        findings.accept("the content of event " + sequence + " is still stored, though it was erased"));
    }

    private void checkCredentials() {
        Set<String> stored =
                new TreeSet<>(new CredentialTable(log.sql()).of(log.tenant()).keySet());
        for (Key key : state.keys()) {
            if (!key.revoked() && !stored.remove(key.id())) {
                findings.accept("the credential of its key " + key.id() + " is missing");
            }
        }
        stored.forEach(
                id -> findings.accept("a credential is stored for " + id + ", which is revoked or was never created"));
    }
}
