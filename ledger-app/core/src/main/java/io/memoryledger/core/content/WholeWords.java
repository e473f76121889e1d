package io.memoryledger.core.content;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Rewrites a text so that one text occurs whole in another exactly if its form is a substring of the other's. So
 * {@code 100} is not in {@code 1,100}, nor {@code /tmp} in {@code /tmp/a}. Only letter case and spacing are ignored.
 */
public final class WholeWords {
    /** No stored text has this character. */
    private static final char EDGE = 0;

    private static final String APART =
            "\"`<>()\\[\\]{};=|“”«»、。，：；！？（）「」" + "\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsThai}";
    private static final Pattern WORD = Pattern.compile(
            "(?:[^\\p{IsWhite_Space},:" + APART + "]++|(?<=\\d)[,:](?=\\d)|:(?=[/\\\\]))++|\\P{IsWhite_Space}");
    private static final String BEFORE_A_WORD = "'‘*$€£¥";
    private static final String AFTER_A_WORD = "'’*.!?";

    private WholeWords() {}

    public static String of(String text) {
        StringBuilder form = new StringBuilder().append(EDGE);
        for (Matcher word = WORD.matcher(text); word.find(); ) {
            int start = word.start();
            int end = word.end();
            while (start < end && BEFORE_A_WORD.indexOf(text.charAt(start)) >= 0) {
                form.append(text.charAt(start++)).append(EDGE);
            }
            while (end > start && AFTER_A_WORD.indexOf(text.charAt(end - 1)) >= 0) {
                end--;
            }
            for (int i = start; i < end; i++) {
                form.append(lower(text.charAt(i)));
            }
            if (start < end) {
                form.append(EDGE);
            }
            for (int i = end; i < word.end(); i++) {
                form.append(text.charAt(i)).append(EDGE);
            }
        }
        return form.toString();
    }

    /** The Kelvin sign is not a K, although both have the same small letter. */
    private static char lower(char letter) {
        char lower = Character.toLowerCase(letter);
        return Character.toUpperCase(lower) == letter ? lower : letter;
    }
}
