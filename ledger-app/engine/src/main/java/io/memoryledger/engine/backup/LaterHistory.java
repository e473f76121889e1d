package io.memoryledger.engine.backup;

import io.memoryledger.api.event.Leaf;
import io.memoryledger.api.proof.Checkpoint;
import io.memoryledger.api.proof.Origin;
import io.memoryledger.core.restore.Safeguard;
import io.memoryledger.engine.witness.Attestation;
import io.memoryledger.engine.witness.SafeguardJournal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the journal of a witness of the first release says happened after a backup.
 *
 * @param lostEvents those of the backup's log and of every later one, apart from what restores themselves appended;
 *     null if the witness went on to another log before it had seen the backup's end
 */
record LaterHistory(List<Later> safeguards, @Nullable Long lostEvents) {

    /** {@code shared} is how many events the backup has in common with the log in which it happened. */
    record Later(Safeguard safeguard, long shared) {}

    /**
     * Empty if the journal has nothing that came after the backup's end, and did not reach it.
     *
     * @param backup null for a tenant that was created after it
     */
    static Optional<LaterHistory> of(
            List<SafeguardJournal.Entry> journal, Attestation head, @Nullable Checkpoint backup) {
        String own = backup == null ? null : Origin.parse(backup.origin()).logId();
        long size = backup == null ? 0 : backup.size();
        Map<String, SafeguardJournal.Start> starts = new HashMap<>();
        List<Later> later = new ArrayList<>();
        boolean reached = backup == null;
        boolean inOwn = false;
        boolean gap = false;
        long shared = 0;
        long from = 0;
        long lost = 0;
        for (SafeguardJournal.Entry entry : journal) {
            SafeguardJournal.Start start = entry.start();
            Leaf event = entry.event();
            if (start != null) {
                starts.put(start.log(), start);
                boolean isOwn = start.log().equals(own);
                lost += reached && !isOwn ? Math.max(0, start.replacedSize() - from) : 0;
                gap |= inOwn && !isOwn && start.replacedSize() < size;
                inOwn = isOwn;
                reached |= isOwn;
                from = isOwn ? size : start.ownFrom();
                shared = shared(ancestry(starts, own, size), ancestry(starts, start.log(), Long.MAX_VALUE));
            } else if (reached && event != null && event.sequence() >= from) {
                later.add(new Later(new Safeguard(event.decode(), entry.texts()), shared));
            }
        }
        return reached && head.size() >= from
                ? Optional.of(new LaterHistory(later, gap ? null : lost + head.size() - from))
                : Optional.empty();
    }

    /** For a log and each that it descends from, how many of that one's events it begins with. */
    private static Map<String, Long> ancestry(
            Map<String, SafeguardJournal.Start> starts, @Nullable String log, long size) {
        Map<String, Long> sizes = new HashMap<>();
        long common = size;
        for (String each = log; each != null && sizes.putIfAbsent(each, common) == null; ) {
            SafeguardJournal.Start start = starts.get(each);
            common = start == null ? 0 : Math.min(common, start.shared());
            each = start == null ? null : start.parent();
        }
        return sizes;
    }

    private static long shared(Map<String, Long> first, Map<String, Long> second) {
        return first.entrySet().stream()
                .mapToLong(log -> Math.min(log.getValue(), second.getOrDefault(log.getKey(), 0L)))
                .max()
                .orElse(0);
    }
}
