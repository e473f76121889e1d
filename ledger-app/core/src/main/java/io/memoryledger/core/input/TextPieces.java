package io.memoryledger.core.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Fits a text that nobody can shorten or mend, such as a tool's output, to what a call takes. */
public final class TextPieces {
    private static final int MOST_BYTES_A_CHARACTER = 3;
    private static final Pattern UNSTORABLE = Pattern.compile("[\\x00\\p{Cs}]");

    private TextPieces() {}

    /** At least one piece. NULs and lone surrogates become U+FFFD, and a cut is at a line's end where there is one. */
    public static List<String> of(String given, int mostBytes) {
        String text = UNSTORABLE.matcher(given).replaceAll("\uFFFD");
        if (text.getBytes(UTF_8).length <= mostBytes) {
            return List.of(text);
        }
        int length = Math.max(2, mostBytes / MOST_BYTES_A_CHARACTER);
        List<String> pieces = new ArrayList<>();
        int start = 0;
        while (start < text.length()) {
            String piece = text.substring(start, Math.min(text.length(), start + length));
            if (start + length < text.length()) {
                piece = piece.substring(0, cutOf(piece));
            }
            pieces.add(piece);
            start += piece.length();
        }
        return pieces;
    }

    private static int cutOf(String piece) {
        for (char boundary : new char[] {'\n', ' '}) {
            int after = piece.lastIndexOf(boundary) + 1;
            if (after > piece.length() / 2) {
                return after;
            }
        }
        return piece.length() - (Character.isHighSurrogate(piece.charAt(piece.length() - 1)) ? 1 : 0);
    }
}
