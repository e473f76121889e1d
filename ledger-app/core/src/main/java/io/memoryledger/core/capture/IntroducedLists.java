package io.memoryledger.core.capture;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps a list with its lead-in where the items alone would say the opposite, or nothing. */
final class IntroducedLists {
    private static final int LONGEST = 4_000;

    /** An item of so few words, such as "pine nuts", is no statement. */
    private static final int FRAGMENT_WORDS = 3;

    private static final Pattern COLON = Pattern.compile("[:：][*_]{0,3}$");
    private static final Pattern ITEM =
            Pattern.compile("\\h*+\\R\\s*+(?:[-*+–]\\h|[•・]|\\d{1,2}(?:[.)]\\h|、))\\h*+(.*\\S)");

    private IntroducedLists() {}

    /** The same sentences, with each such list and its lead-in as one. */
    static List<TextSpan> joined(String text, List<TextSpan> sentences) {
        List<TextSpan> joined = new ArrayList<>();
        for (TextSpan sentence : sentences) {
            int last = joined.size() - 1;
            if (last >= 0 && sentence.start() < joined.get(last).end()) {
                if (sentence.end() > joined.get(last).end()) {
                    joined.set(last, joined.get(last).through(sentence));
                }
            } else {
                joined.add(COLON.matcher(sentence.in(text)).find() ? withItsList(text, sentence) : sentence);
            }
        }
        return joined;
    }

    private static TextSpan withItsList(String text, TextSpan leadIn) {
        boolean denies = SentenceWords.of(leadIn.in(text)).denies();
        Matcher item = ITEM.matcher(text);
        int end = leadIn.end();
        while (item.region(end, text.length()).lookingAt() && item.end() - leadIn.start() <= LONGEST) {
            if (!denies && SentenceWords.of(item.group(1)).words().size() > FRAGMENT_WORDS) {
                break;
            }
            end = item.end();
        }
        return new TextSpan(leadIn.start(), end);
    }
}
