package io.memoryledger.core.quotes;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.core.content.TextComparison;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * What a text must repeat to count as quoting others, apart from case, spacing and punctuation: a phrase of theirs, the
 * whole of a shorter one, or an identifier in one. Only hashes are kept, and each text is gone through once.
 */
final class PhraseSet {
    /** A phrase is the shortest run of words with this many bytes: about five words in English, or eight in Chinese. */
    private static final int PHRASE_BYTES = 24;
    /** "Yes" and "thanks" are said by everyone. */
    private static final int SHORTEST_TEXT_BYTES = 8;

    private static final int SHORTEST_IDENTIFIER_BYTES = 4;
    private static final int SHORTEST_VALUE_BYTES = 3;
    private static final Pattern TOKEN = Pattern.compile("\\S++", Pattern.UNICODE_CHARACTER_CLASS);
    private static final Pattern DIGIT_OR_AT = Pattern.compile("[\\p{Nd}@]");
    private static final Pattern YEAR_OR_DATE = Pattern.compile("\\p{P}*+(?:19|20)\\d\\d(?:-\\d\\d-\\d\\d)?\\p{P}*+");
    /** Where a script has no spaces, each character is a word. */
    private static final String UNSPACED =
            "\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsThai}\\p{IsLao}\\p{IsKhmer}\\p{IsMyanmar}";

    private static final Pattern WORD =
            Pattern.compile("[" + UNSPACED + "]|[\\p{L}\\p{N}\\p{M}&&[^" + UNSPACED + "]]++");
    private static final Pattern SPACED_TOKEN = Pattern.compile("[^ " + UNSPACED + "]++");
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    private record Word(long hash, int bytes) {}

    private final LongSet phrases = new LongOpenHashSet();

    void addText(String text) {
        String normal = TextComparison.normalise(text);
        add(wordsOf(normal), SHORTEST_TEXT_BYTES);
        SPACED_TOKEN
                .matcher(normal)
                .results()
                .map(MatchResult::group)
                .filter(token -> DIGIT_OR_AT.matcher(token).find()
                        && !YEAR_OR_DATE.matcher(token).matches())
                .forEach(token -> add(wordsOf(token), SHORTEST_IDENTIFIER_BYTES));
    }

    /** A field's value or a subject's id, which stands for something even when it is short. */
    void addValue(String value) {
        addText(value);
        add(wordsOf(TextComparison.normalise(value)), SHORTEST_VALUE_BYTES);
    }

    boolean isEmpty() {
        return phrases.isEmpty();
    }

    boolean quotedIn(String text) {
        return !quotedWords(wordsOf(TextComparison.normalise(text))).isEmpty();
    }

    /** The text with a mark in place of each stretch that quotes. */
    String masked(String text) {
        List<MatchResult> tokens = TOKEN.matcher(text).results().toList();
        List<Word> words = new ArrayList<>();
        IntList tokenOfWord = new IntArrayList();
        for (int token = 0; token < tokens.size(); token++) {
            for (Word word : wordsOf(TextComparison.normalise(tokens.get(token).group()))) {
                words.add(word);
                tokenOfWord.add(token);
            }
        }
        BitSet quoting = new BitSet();
        quotedWords(words).stream().map(tokenOfWord::getInt).forEach(quoting::set);
        StringBuilder masked = new StringBuilder();
        int copied = 0;
        for (int first = quoting.nextSetBit(0); first >= 0; ) {
            int end = quoting.nextClearBit(first);
            masked.append(text, copied, tokens.get(first).start()).append("[erased]");
            copied = tokens.get(end - 1).end();
            first = quoting.nextSetBit(end);
        }
        return masked.append(text, copied, text.length()).toString();
    }

    private void add(List<Word> words, int shortestWhole) {
        for (int start = 0; start < words.size(); start++) {
            long hash = 0;
            int bytes = 0;
            for (int i = start; i < words.size() && bytes < PHRASE_BYTES; i++) {
                hash = extended(hash, words.get(i).hash());
                bytes += words.get(i).bytes();
            }
            if (bytes >= (start == 0 ? shortestWhole : PHRASE_BYTES)) {
                phrases.add(hash);
            }
        }
    }

    private BitSet quotedWords(List<Word> words) {
        BitSet quoted = new BitSet();
        for (int start = 0; start < words.size(); start++) {
            long hash = 0;
            for (int i = start, bytes = 0; i < words.size() && bytes < PHRASE_BYTES; i++) {
                hash = extended(hash, words.get(i).hash());
                bytes += words.get(i).bytes();
                if (phrases.contains(hash)) {
                    quoted.set(start, i + 1);
                }
            }
        }
        return quoted;
    }

    private static List<Word> wordsOf(String normal) {
        return WORD.matcher(normal)
                .results()
                .map(MatchResult::group)
                .map(word -> new Word(
                        word.chars().asLongStream().reduce(0, PhraseSet::extended), word.getBytes(UTF_8).length))
                .toList();
    }

    private static long extended(long hash, long next) {
        return HashCommon.murmurHash3(hash * MULTIPLIER + next);
    }
}
