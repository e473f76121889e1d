package io.memoryledger.api.proof;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;

/** Binds an event to a text that it does not hold, so that the text can be erased. */
public final class Commitments {
    /** The length of every salt. An export with another length does not verify. */
    public static final int SALT_BYTES = 16;

    private Commitments() {}

    /** Returns base64(SHA-256(salt || UTF-8(text))). */
    public static String of(byte[] salt, String text) {
        return Base64.getEncoder().encodeToString(Sha256.of(salt, text.getBytes(UTF_8)));
    }
}
