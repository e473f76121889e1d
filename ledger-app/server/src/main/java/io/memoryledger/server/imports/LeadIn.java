package io.memoryledger.server.imports;

import java.text.BreakIterator;
import java.util.Locale;
import java.util.regex.Pattern;

/** A paragraph that may say what the next block is, as "Never do these:" does. That block means nothing without it. */
record LeadIn(String text, long lastLine) {
    private static final Pattern COLON = Pattern.compile("[:\uFF1A]([*_]{0,3})$");
    private static final Pattern SENTENCE_END = Pattern.compile("[.!?\u3002\uFF01\uFF1F][*_\"')]{0,3}$");
    private static final Pattern UNFINISHED = Pattern.compile("^[*_]{0,3}\\p{L}(?s:.*)[\\p{L}\\p{M}\\p{N}][*_]{0,3}$");
    private static final Pattern POINTS_AHEAD = Pattern.compile("(?i)\\b(these|following|follows|below)\\b");

    boolean introducesAnything() {
        return COLON.matcher(text).find();
    }

    boolean introducesListAt(long line) {
        return introducesAnything()
                || line == lastLine + 1
                || UNFINISHED.matcher(text).find()
                || POINTS_AHEAD.matcher(text).find();
    }

    /** Whether the notes that it introduces say all that it does. */
    boolean onlyIntroduces() {
        return text.length() <= NoteSink.MAX_LABEL
                && !SENTENCE_END.matcher(text).find();
    }

    /** Of a long one, its last sentences. */
    String label() {
        int start = 0;
        if (text.length() > NoteSink.MAX_LABEL) {
            BreakIterator sentences = BreakIterator.getSentenceInstance(Locale.ROOT);
            sentences.setText(text);
            start = sentences.following(text.length() - NoteSink.MAX_LABEL);
            start = start < text.length() ? start : sentences.previous();
        }
        return withoutColon(text.substring(start));
    }

    static String withoutColon(String label) {
        return COLON.matcher(label).replaceFirst("$1");
    }
}
