package io.memoryledger.core.signs;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UProperty;
import com.ibm.icu.text.SpoofChecker;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongLists;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A text as the hashes of its words. Letter case, accents, punctuation and letters that only look alike make no
 * difference. Only hashes from one seed can be compared.
 */
final class LooseWords {
    private static final SpoofChecker LOOKALIKES = new SpoofChecker.Builder().build();
    private static final Map<Integer, String> SPELLINGS = new ConcurrentHashMap<>();
    private static final Pattern ACCENTS = Pattern.compile("\\p{InCombiningDiacriticalMarks}");
    private static final Pattern PLAIN = Pattern.compile("[a-z0-9]*");
    private static final Set<Character.UnicodeScript> UNSPACED = EnumSet.of(
            Character.UnicodeScript.HAN,
            Character.UnicodeScript.HIRAGANA,
            Character.UnicodeScript.KATAKANA,
            Character.UnicodeScript.THAI);

    private final LongArrayList words = new LongArrayList();
    private final long seed;
    private long word;
    private int unspaced;

    /** The text is normalised already. Each character of a script without spaces is a word. */
    LooseWords(String normal, long seed) {
        this.seed = seed;
        word = seed;
        normal.codePoints().forEach(each -> {
            if (each >= 0x80 && UNSPACED.contains(Character.UnicodeScript.of(each))) {
                endWord();
                addLetter(each);
                endWord();
                unspaced++;
            } else if (!isLetter(each)) {
                endWord();
            } else if (each < 0x80) {
                addLetter(each);
            } else {
                SPELLINGS.computeIfAbsent(each, LooseWords::spelling).chars().forEach(this::addLetter);
            }
        });
        endWord();
        words.trim();
    }

    /** The text with Latin letters for those that look like them, and a hyphen for every dash. */
    static String plainSpelling(String normal) {
        if (normal.chars().allMatch(each -> each < 0x80)) {
            return normal;
        }
        StringBuilder plain = new StringBuilder(normal.length());
        normal.codePoints().forEach(each -> {
            if (each >= 0x80 && isLetter(each)) {
                plain.append(SPELLINGS.computeIfAbsent(each, LooseWords::spelling));
            } else {
                plain.appendCodePoint(UCharacter.hasBinaryProperty(each, UProperty.DASH) ? '-' : each);
            }
        });
        return plain.toString();
    }

    LongList words() {
        return LongLists.unmodifiable(words);
    }

    int size() {
        return words.size();
    }

    /** About how many words a reader would count. */
    int spokenWords() {
        return words.size() - unspaced / 2;
    }

    /** Of the word at this index and the one {@code distance} after it. */
    long pair(int index, int distance) {
        return HashCommon.mix(words.getLong(index)) * 31 + words.getLong(index + distance);
    }

    /** Its words, and each pair of them with at most one other between. */
    LongSet wordsAndPairs() {
        LongSet all = new LongOpenHashSet(3 * size());
        all.addAll(words);
        for (int distance = 1; distance <= 2; distance++) {
            for (int i = 0; i + distance < size(); i++) {
                all.add(pair(i, distance));
            }
        }
        return all;
    }

    private void addLetter(int letter) {
        // A capital I looks like a small l, and letter case is gone by now.
        word = HashCommon.mix(word + (letter == 'i' ? 'l' : letter));
    }

    private void endWord() {
        if (word != seed) {
            words.add(word);
            word = seed;
        }
    }

    private static boolean isLetter(int each) {
        return Character.isLetterOrDigit(each)
                || Character.getType(each) == Character.NON_SPACING_MARK
                || Character.getType(each) == Character.COMBINING_SPACING_MARK;
    }

    /** The Latin letters that it looks like, small or as a capital. Otherwise itself. */
    private static String spelling(int letter) {
        return IntStream.of(letter, Character.toUpperCase(letter))
                .mapToObj(form -> LOOKALIKES.getSkeleton(Character.toString(form)))
                .map(skeleton -> ACCENTS.matcher(skeleton).replaceAll("").toLowerCase(Locale.ROOT))
                .filter(PLAIN.asMatchPredicate())
                .findFirst()
                .orElseGet(() -> Character.toString(letter));
    }
}
