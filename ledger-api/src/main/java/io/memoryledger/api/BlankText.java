package io.memoryledger.api;

import java.util.regex.Pattern;

/** Which texts the ledger refuses as blank. */
public final class BlankText {
    /** White space, controls, formatting, the rest of Unicode's default ignorable characters, and the empty Braille cell. */
    private static final Pattern INVISIBLE =
            Pattern.compile("[\\p{Z}\\p{Cc}\\p{Cf}\\u034F\\u115F\\u1160\\u17B4\\u17B5\\u180B-\\u180F"
                    + "\\u2065\\u2800\\u3164\\uFE00-\\uFE0F\\uFFA0\\uFFF0-\\uFFF8\\x{E0000}-\\x{E0FFF}]*+");

    private BlankText() {}

    /** Whether a reader would see nothing of it. */
    public static boolean is(String text) {
        return INVISIBLE.matcher(text).matches();
    }
}
