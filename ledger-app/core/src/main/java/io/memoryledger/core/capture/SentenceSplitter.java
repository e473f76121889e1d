package io.memoryledger.core.capture;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.util.ULocale;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Finds the sentences of a text in any script, without the space around them. */
final class SentenceSplitter {
    /** ICU is shown this much at a time, which keeps any text linear. A longer sentence is cut. */
    private static final int LONGEST = 600;

    /** A line this long that ends in no punctuation was wrapped by an editor or a mail program. */
    private static final int WRAPPED_LINE = 60;

    /** The option keeps abbreviations such as "Mr." from ending a sentence. */
    private static final BreakIterator RULES = BreakIterator.getSentenceInstance(new ULocale("en@ss=standard"));

    /** What ICU's list lacks: initials, capitalised words with no vowel such as "Dr." and "St.", and some others. */
    private static final Pattern ABBREVIATION = Pattern.compile("(?<![\\p{L}\\p{N}'’])"
            + "(?:[\\p{Lu}&&[^I]]|[B-DF-HJ-NP-TV-Z][b-df-hj-np-tv-xz]{1,3}|Dra|Sra|Srta|Profa?|Dott|Sig|Rev|Gen|Col|Av|Ave"
            + "|vs|approx|ca|bzw|e\\.g|i\\.e|ул|вул|им|проф)\\.\\h+$");

    private static final int LONGEST_ABBREVIATION = 12;

    private SentenceSplitter() {}

    static List<TextSpan> split(String text) {
        String unwrapped = unwrapped(text);
        BreakIterator breaks = (BreakIterator) RULES.clone();
        List<TextSpan> sentences = new ArrayList<>();
        for (int start = 0; start < text.length(); ) {
            int limit = Math.min(text.length(), start + LONGEST);
            breaks.setText(unwrapped.substring(start, limit));
            int from = start;
            // The end of what ICU was shown is no sentence's end, unless it is the text's.
            for (int at = breaks.next(); at != BreakIterator.DONE; at = breaks.next()) {
                if (start + at == text.length()
                        || (start + at < limit && !followsAbbreviation(unwrapped, start + at))) {
                    addTrimmed(sentences, text, from, start + at);
                    from = start + at;
                }
            }
            if (from == start) {
                from = cut(text, start, limit);
                addTrimmed(sentences, text, start, from);
            }
            start = from;
        }
        return sentences;
    }

    private static boolean followsAbbreviation(String text, int at) {
        return ABBREVIATION
                .matcher(text)
                .region(Math.max(0, at - LONGEST_ABBREVIATION), at)
                .useTransparentBounds(true)
                .find();
    }

    /** The same text, of the same length, with spaces for the line breaks within sentences. */
    private static String unwrapped(String text) {
        StringBuilder unwrapped = new StringBuilder(text);
        int lineStart = 0;
        for (int at = text.indexOf('\n'); at >= 0 && at + 1 < text.length(); at = text.indexOf('\n', at + 1)) {
            int lineEnd = at > 0 && text.charAt(at - 1) == '\r' ? at - 1 : at;
            if (lineEnd - lineStart >= WRAPPED_LINE
                    && ".!?:".indexOf(text.charAt(lineEnd - 1)) < 0
                    && Character.isLowerCase(text.charAt(at + 1))) {
                unwrapped.setCharAt(lineEnd, ' ');
                unwrapped.setCharAt(at, ' ');
            }
            lineStart = at + 1;
        }
        return unwrapped.toString();
    }

    /** At a space in the second half, or else between two characters. */
    private static int cut(String text, int start, int limit) {
        for (int at = limit - 1; at > start + LONGEST / 2; at--) {
            if (UCharacter.isUWhiteSpace(text.charAt(at))) {
                return at;
            }
        }
        BreakIterator characters = BreakIterator.getCharacterInstance(ULocale.ROOT);
        int end = Character.isLowSurrogate(text.charAt(limit)) ? limit - 1 : limit;
        characters.setText(text.substring(start, end));
        int last = characters.preceding(end - start);
        return last > LONGEST / 2 ? start + last : end;
    }

    private static void addTrimmed(List<TextSpan> sentences, String text, int start, int end) {
        int from = start;
        int to = end;
        while (from < to && isSpace(text.charAt(from))) {
            from++;
        }
        while (from < to && isSpace(text.charAt(to - 1))) {
            to--;
        }
        if (from < to) {
            sentences.add(new TextSpan(from, to));
        }
    }

    private static boolean isSpace(char character) {
        return UCharacter.isUWhiteSpace(character) || character == '\uFEFF';
    }
}
