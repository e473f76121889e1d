package io.memoryledger.engine.witness;

import io.memoryledger.api.Json;
import io.memoryledger.api.event.Digest;
import io.memoryledger.api.event.Leaf;
import io.memoryledger.engine.store.StorageException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the first release kept of a tenant: its safeguards, in order, across all its restores. A segment's file is named by the HMAC of its
 * bytes and names the segment before it, so an attestation authenticates them all.
 */
public final class SafeguardJournal {
    private static final int FORMAT = 1;

    private final TenantFolder tenant;
    private final WitnessKeys keys;

    /**
     * The start of a log.
     *
     * @param parent the log of the backup that it was restored from
     * @param shared how many events it has in common with that one
     * @param ownFrom its first sequence that is not an earlier safeguard applied again
     * @param replacedSize the size of the log that was being served until then
     */
    public record Start(String log, @Nullable String parent, long shared, long ownFrom, long replacedSize) {}

    /** Either the start of a log, or a safeguard in the log that was started last. */
    public record Entry(@Nullable Start start, @Nullable Leaf event, Map<String, Digest> texts) {}

    private record Segment(int format, @Nullable String previous, List<Entry> entries) {}

    SafeguardJournal(TenantFolder tenant, WitnessKeys keys) {
        this.tenant = tenant;
        this.keys = keys;
    }

    /**
     * All that this attestation vouches for, oldest first.
     *
     * @throws WitnessException if a segment was altered or removed
     */
    public List<Entry> read(Attestation head) {
        Deque<List<Entry>> segments = new ArrayDeque<>();
        for (String name = head.journal(); name != null; ) {
            Segment segment = segment(name);
            segments.push(segment.entries());
            name = segment.previous();
        }
        return segments.stream().flatMap(List::stream).toList();
    }

    private Segment segment(String name) {
        String file = tenant.pathOf("journal/" + name + ".json");
        byte[] bytes = tenant.store()
                .read(file)
                .orElseThrow(() -> tenant.damaged("the journal's segment " + name + " is missing"));
        if (!keys.authenticate(bytes).equals(name)) {
            throw tenant.damaged("the journal's segment " + name + " was altered");
        }
        Segment segment = Json.STRICT.readValue(bytes, Segment.class);
        if (segment.format() != FORMAT) {
            throw new StorageException("the witness's " + file + " was written by a later release; upgrade to read it");
        }
        return segment;
    }
}
