package io.memoryledger.springai;

import io.memoryledger.api.Json;
import io.memoryledger.api.proof.Sha256;
import java.util.HexFormat;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.cfg.JsonNodeFeature;

/** Names values without showing them, since ids stay in the ledger's events for good. */
final class Digests {
    private Digests() {}

    /** The same for equal JSON, in whatever order its fields come. */
    static String of(Object value) {
        byte[] json = Json.STRICT
                .writer()
                .with(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
                .with(JsonNodeFeature.WRITE_PROPERTIES_SORTED)
                .writeValueAsBytes(value);
        return HexFormat.of().formatHex(Sha256.of(json), 0, 20);
    }
}
