package io.memoryledger.core.capture;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Cuts a message into verbatim quotes that can stand alone: its sentences, each with those that lean on it. Greetings,
 * bare acknowledgements and bare questions are left out. The time is linear in the text.
 */
public final class QuoteExtractor {
    /** A sentence is joined to the one before only up to this many chars. */
    private static final int LONGEST_PASSAGE = 320;

    /** A text too long for this many sentences is quoted in longer stretches. */
    private static final int MOST_QUOTES = 1_000;

    private QuoteExtractor() {}

    public static List<Quote> extract(String text) {
        List<TextSpan> passages = passagesOf(text);
        if (passages.size() > MOST_QUOTES) {
            passages = stretches(passages, text.length() / MOST_QUOTES + 1);
        }
        List<Quote> quotes = new ArrayList<>();
        int counted = 0;
        int codePoints = 0;
        for (TextSpan passage : passages) {
            int start = codePoints + text.codePointCount(counted, passage.start());
            codePoints = start + text.codePointCount(passage.start(), passage.end());
            counted = passage.end();
            quotes.add(new Quote(passage.in(text), start, codePoints));
        }
        return quotes;
    }

    /** Whether the first thing that it says opens with a word such as "he", and so needs what was said before. */
    public static boolean leansOnEarlier(String text) {
        return SentenceSplitter.split(text).stream()
                .map(sentence -> SentenceWords.of(sentence.in(text)))
                .filter(SentenceWords::saysSomething)
                .findFirst()
                .filter(SentenceWords::continues)
                .isPresent();
    }

    /** Whether it only greets, thanks or acknowledges. */
    public static boolean isSmallTalk(String text) {
        return SentenceWords.of(text).isSmallTalk();
    }

    private static List<TextSpan> passagesOf(String text) {
        List<TextSpan> passages = new ArrayList<>();
        boolean afterKept = false;
        for (TextSpan sentence : IntroducedLists.joined(text, SentenceSplitter.split(text))) {
            SentenceWords words = SentenceWords.of(sentence.in(text));
            boolean kept = words.saysSomething();
            int last = passages.size() - 1;
            if (kept && afterKept && words.continues() && canJoin(text, passages.get(last), sentence)) {
                passages.set(last, passages.get(last).through(sentence));
            } else if (kept) {
                passages.add(sentence);
            }
            afterKept = kept;
        }
        return passages;
    }

    /** Lines stay apart, so that one bad line does not cost the good ones. */
    private static boolean canJoin(String text, TextSpan passage, TextSpan next) {
        return passage.through(next).length() <= LONGEST_PASSAGE
                && !text.substring(passage.end(), next.start()).contains("\n");
    }

    /** Joins the passages that start within each {@code width} chars. */
    private static List<TextSpan> stretches(List<TextSpan> passages, int width) {
        Map<Integer, TextSpan> joined = new LinkedHashMap<>();
        passages.forEach(passage -> joined.merge(passage.start() / width, passage, TextSpan::through));
        return List.copyOf(joined.values());
    }
}
