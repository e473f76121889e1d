package io.memoryledger.engine.witness;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.crypto.Mac;
import org.jspecify.annotations.Nullable;

/** Reads the events that a tenant's witness has, from whichever nodes wrote them. An instance serves one piece of work. */
public final class WitnessedEvents {
    private final TenantFolder tenant;
    private final Mac mac;
    private final Set<String> finishedAppends = new HashSet<>();
    private long block = -1;
    private Map<Long, byte[]> leaves = Map.of();
    private final Set<Long> disputed = new HashSet<>();

    public WitnessedEvents(TenantFolder tenant) {
        this.tenant = tenant;
        mac = tenant.eventMac();
    }

    /** The sequence after its last event. */
    public long end() {
        List<Long> blocks = tenant.store().list(tenant.eventsPath()).stream()
                .filter(name -> name.matches("[0-9]{1,12}"))
                .map(Long::valueOf)
                .sorted(Comparator.reverseOrder())
                .toList();
        for (long first : blocks) {
            load(first);
            if (!leaves.isEmpty()) {
                return Collections.max(leaves.keySet()) + 1;
            }
        }
        return 0;
    }

    /** The event's stored bytes, or null unless it has exactly one version of them. */
    public byte @Nullable [] find(long sequence) {
        load(sequence);
        return disputed.contains(sequence) ? null : leaves.get(sequence);
    }

    /**
     * The event's stored bytes.
     *
     * @throws WitnessException if it cannot tell them
     */
    public byte[] get(long sequence) {
        byte[] leaf = find(sequence);
        if (leaf == null) {
            throw tenant.damaged(
                    disputed.contains(sequence)
                            ? "two databases have each given it an event " + sequence
                            : "its copy of event " + sequence + " is missing or was altered");
        }
        return leaf;
    }

    private void load(long sequence) {
        if (block == sequence / EventFiles.BLOCK) {
            return;
        }
        leaves = new HashMap<>();
        disputed.clear();
        for (String writer : tenant.store().list(tenant.blockOf(sequence))) {
            framesOf(writer, sequence).stream()
                    .filter(frame -> isFinished(frame, writer))
                    .forEach(this::take);
        }
        block = sequence / EventFiles.BLOCK;
    }

    private void take(EventFrame frame) {
        long sequence = frame.first();
        for (byte[] leaf : frame.leaves()) {
            byte[] other = leaves.putIfAbsent(sequence, leaf);
            if (other != null && !Arrays.equals(other, leaf)) {
                disputed.add(sequence);
            }
            sequence++;
        }
    }

    /** An append that a crash cut short was never acknowledged, and may hold half of a commit. */
    private boolean isFinished(EventFrame frame, String writer) {
        long end = frame.appendEnd();
        if (frame.end() == end || finishedAppends.contains(writer + " " + end)) {
            return true;
        }
        return framesOf(writer, end - 1).stream().anyMatch(last -> last.end() == end)
                && finishedAppends.add(writer + " " + end);
    }

    /** What a writer has put in the block of this sequence. */
    private List<EventFrame> framesOf(String writer, long sequence) {
        return tenant.store()
                .read(tenant.blockOf(sequence) + "/" + writer)
                .map(bytes -> EventFrame.allIn(bytes, mac, tenant.name()))
                .orElse(List.of());
    }
}
