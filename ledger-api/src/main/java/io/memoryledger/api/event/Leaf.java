package io.memoryledger.api.event;

import io.memoryledger.api.Json;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * An event as it is stored and hashed.
 *
 * @param previous the base64 leaf hash of the event before, by which a verifier can name the first one altered
 */
public record Leaf(
        String tenant,
        long sequence,
        String type,
        int version,
        Instant at,
        String actor,
        @Nullable String previous,
        JsonNode data) {
    public static Leaf of(RecordedEvent recorded, @Nullable String previous) {
        String type = recorded.type();
        return new Leaf(
                recorded.tenant(),
                recorded.sequence(),
                type,
                EventTypes.versionOf(type),
                recorded.at(),
                recorded.actor(),
                previous,
                Json.STRICT.valueToTree(recorded.event()));
    }

    public static Leaf parse(byte[] stored) {
        return Json.STRICT.readValue(stored, Leaf.class);
    }

    public byte[] bytes() {
        return Json.STRICT.writeValueAsBytes(this);
    }

    /** Fails loudly on a type, version or field that this release does not know. */
    public RecordedEvent decode() {
        return new RecordedEvent(
                tenant, sequence, at, actor, Json.STRICT.treeToValue(data, EventTypes.classOf(type, version)));
    }
}
