package io.memoryledger.projections.recall;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.proof.Sha256;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;

/** Short stand-ins for strings of any length. Users choose those strings, so the hash resists collisions. */
final class Hashes {
    private static final int KEY_BYTES = 12;

    private Hashes() {}

    static String key(String text) {
        return Base64.getEncoder().encodeToString(Arrays.copyOf(sha256(text), KEY_BYTES));
    }

    static long number(String text) {
        return ByteBuffer.wrap(sha256(text)).getLong();
    }

    private static byte[] sha256(String text) {
        return Sha256.of(text.getBytes(UTF_8));
    }
}
