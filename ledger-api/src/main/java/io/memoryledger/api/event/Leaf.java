package io.memoryledger.api.event;

import io.memoryledger.api.Correlation;
import io.memoryledger.api.Json;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.POJONode;

/**
 * An event as it is stored and hashed.
 *
 * @param correlation left out of the bytes when the call had none
 * @param previous the base64 leaf hash of the event before, by which a verifier can name the first one altered
 */
public record Leaf(
        String tenant,
        long sequence,
        String type,
        int version,
        Instant at,
        String actor,
        @Nullable Correlation correlation,
        @Nullable String previous,
        JsonNode data) {
    /** For a new event. One that was decoded may have been upcast, and would not give its stored bytes again. */
    public static Leaf of(RecordedEvent recorded, @Nullable String previous) {
        return of(recorded, previous, Json.STRICT.valueToTree(recorded.event()));
    }

    /** The bytes of that leaf, without building the event's tree first. */
    public static byte[] bytesOf(RecordedEvent recorded, @Nullable String previous) {
        return of(recorded, previous, new POJONode(recorded.event())).bytes();
    }

    private static Leaf of(RecordedEvent recorded, @Nullable String previous, JsonNode data) {
        String type = recorded.type();
        return new Leaf(
                recorded.tenant(),
                recorded.sequence(),
                type,
                EventTypes.versionOf(type),
                recorded.at(),
                recorded.actor(),
                recorded.correlation(),
                previous,
                data);
    }

    public static Leaf parse(byte[] stored) {
        return Json.STRICT.readValue(stored, Leaf.class);
    }

    public byte[] bytes() {
        return Json.STRICT.writeValueAsBytes(this);
    }

    /** The data as this release would write it, whichever version is stored. */
    public JsonNode currentData() {
        return EventTypes.formatOf(type, version).upcast(data, version);
    }

    /** Fails loudly on a type, version or field that this release does not know. */
    public RecordedEvent decode() {
        return decode(Json.STRICT, EventTypes.formatOf(type, version));
    }

    /** For clients. A later version of a known type only adds fields, and those are ignored. */
    public static RecordedEvent decodeKnownFields(byte[] stored) {
        Leaf leaf = Json.TOLERANT.readValue(stored, Leaf.class);
        return leaf.decode(Json.TOLERANT, EventTypes.formatOf(leaf.type, Math.min(leaf.version, 1)));
    }

    /** The same, with the data that the event feed shows, which has subjects' ids in place of their pseudonyms. */
    public static RecordedEvent decodeKnownFields(byte[] stored, JsonNode shown) {
        ObjectNode leaf = Json.TOLERANT.readTree(stored).asObject().set("data", shown);
        return decodeKnownFields(Json.TOLERANT.writeValueAsBytes(leaf));
    }

    RecordedEvent decode(JsonMapper json, EventFormat format) {
        return new RecordedEvent(
                tenant,
                sequence,
                at,
                actor,
                json.treeToValue(format.upcast(data, version), format.type()),
                correlation);
    }
}
