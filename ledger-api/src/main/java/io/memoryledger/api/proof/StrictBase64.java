package io.memoryledger.api.proof;

import java.util.Base64;

/** Padded base64 in which each value has exactly one spelling. */
final class StrictBase64 {
    private StrictBase64() {}

    static String encode(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }

    static byte[] decode(String text, String what) {
        byte[] bytes;
        try {
            bytes = Base64.getDecoder().decode(text);
        } catch (IllegalArgumentException e) {
            throw new VerificationException(what + " is not base64: " + e.getMessage());
        }
        if (!encode(bytes).equals(text)) {
            throw new VerificationException(what + " is not canonical, padded base64");
        }
        return bytes;
    }
}
