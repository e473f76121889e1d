package io.memoryledger.projections.recall;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.event.Leaf;
import io.memoryledger.api.event.RecordedEvent;

/**
 * How much of which history an index has followed. Two copies of a database share their log's name even after they have
 * gone separate ways, so the last event tells them apart.
 *
 * @param position how many events
 * @param lastEvent a hash of the last of them as this release writes it, so a new version of its type costs a rebuild
 */
record IndexPosition(String log, long position, String lastEvent) {
    static IndexPosition atStartOf(String log) {
        return new IndexPosition(log, 0, "");
    }

    IndexPosition after(RecordedEvent event) {
        return new IndexPosition(log, event.sequence() + 1, Hashes.key(new String(Leaf.bytesOf(event, null), UTF_8)));
    }
}
