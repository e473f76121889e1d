package io.memoryledger.engine.witness;

import io.memoryledger.api.event.AuditEvent;
import io.memoryledger.api.proof.Checkpoint;
import io.memoryledger.engine.store.AlteredContentException;
import io.memoryledger.engine.store.DamagedLogException;
import io.memoryledger.engine.store.EventTable;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Rehashes one tenant's stored events and texts up to a checkpoint, while the tenant is served. It trusts no stored hash. */
final class Rehash {
    private static final int EVENTS_A_STEP = 1_000;

    private final EventTable log;
    private final WitnessedEvents witnessed;
    private final Checkpoint checkpoint;
    private final LogScan scan;
    private boolean clean = true;
    private boolean done;

    Rehash(EventTable log, TenantFolder witness, Checkpoint checkpoint) {
        this.log = log;
        this.checkpoint = checkpoint;
        witnessed = new WitnessedEvents(witness);
        scan = new LogScan(log.tenant().id(), this::found, subtree -> {});
    }

    long events() {
        return checkpoint.size();
    }

    long checked() {
        return scan.head().size();
    }

    boolean clean() {
        return clean;
    }

    boolean done() {
        return done;
    }

    /** Does a little more. It throws only if the storage fails. */
    void step() {
        try {
            StoredRow.forEach(log, checked(), Math.min(events(), checked() + EVENTS_A_STEP), this::take);
            if (checked() == events()) {
                finish();
            }
        } catch (DamagedLogException damage) {
            stopAt(damage.finding().orElseThrow(() -> damage));
        } catch (WitnessException missing) {
            stopAt(missing.finding());
        } catch (AlteredContentException noted) {
            clean = false;
            done = true;
        }
    }

    /** The witness's copy says which event was altered, and lets the rest be checked. The root then vouches for the copy. */
    private void take(StoredRow row) {
        byte[] copy = witnessed.find(checked());
        if (copy != null && !Arrays.equals(copy, row.leaf())) {
            found("its event " + checked() + " is not the one in its witness");
        }
        scan.add(copy == null ? row : new StoredRow(copy, row.content()));
    }

    private void finish() {
        if (!scan.endsAt(checkpoint)) {
            found("its first " + events() + " events do not hash to the root in its witness's checkpoint");
        }
        // An erasure since the checkpoint is why some texts were gone by the time that they were read.
        Set<Long> erasedSince = log.between(events(), log.count())
                .flatMap(recorded -> recorded.event() instanceof AuditEvent.ItemsErased erasure
                        ? erasure.contents().stream()
                        : Stream.empty())
                .collect(Collectors.toSet());
        LongStream.of(scan.withoutContent())
                .filter(scan.gone().negate())
                .filter(sequence -> !erasedSince.contains(sequence))
                .forEach(sequence -> {
                    clean = false;
                    log.rows().noteMissing(sequence);
                });
        done = true;
    }

    private void stopAt(String finding) {
        found(finding);
        done = true;
    }

    private void found(String finding) {
        clean = false;
        log.noteMismatch(finding);
    }
}
