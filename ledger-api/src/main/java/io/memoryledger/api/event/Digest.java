package io.memoryledger.api.event;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.HexFormat;

/** A keyed hash, by which texts and values are compared without being held. Only the ledger can compute one. */
public record Digest(long bits) {
    /** Covers the normalisation and the hash, so that a later one is never compared with this one. */
    private static final String VERSION = "v1:";

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Digest parse(String text) {
        if (!text.startsWith(VERSION)) {
            throw new IllegalArgumentException("a digest of an unknown version: " + text);
        }
        return new Digest(HexFormat.fromHexDigitsToLong(text.substring(VERSION.length())));
    }

    @JsonValue
    @Override
    public String toString() {
        return VERSION + HexFormat.of().toHexDigits(bits);
    }
}
