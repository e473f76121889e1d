package io.memoryledger.projections.triage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.memoryledger.projections.recall.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.Character.UnicodeScript;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.WordlistLoader;
import org.apache.lucene.analysis.snowball.SnowballFilter;

/** What triage knows of languages. */
final class WordLists {
    static final String ENGLISH = "English";

    private static final String OTHER_IN_LATIN = "not English";
    private static final int FEWEST_WORDS = 2;
    private static final int FEWEST_LETTERS = 4;
    private static final Pattern SMALL_NUMBER = Pattern.compile("\\d{1,4}(?:[-:./]\\d{1,4})?(?:st|nd|rd|th|am|pm)?");
    private static final Set<String> EVERYDAY = everyday();
    private static final CharArraySet ENGLISH_GRAMMAR = grammar("english");
    private static final CharArraySet OTHER_GRAMMAR = grammar(
            "danish",
            "dutch",
            "finnish",
            "french",
            "german",
            "hungarian",
            "italian",
            "norwegian",
            "portuguese",
            "spanish",
            "swedish");

    private WordLists() {}

    static boolean isEveryday(String term) {
        return EVERYDAY.contains(term)
                || OTHER_GRAMMAR.contains(term)
                || SMALL_NUMBER.matcher(term).matches();
    }

    /** Each script but Latin, which is told apart only as English or not, by the words of its grammar. */
    static Set<String> languagesOf(String normalised) {
        Map<UnicodeScript, Integer> letters = new EnumMap<>(UnicodeScript.class);
        normalised
                .codePoints()
                .filter(each -> each > Byte.MAX_VALUE && Character.isLetter(each))
                .forEach(each -> letters.merge(scriptOf(each), 1, Integer::sum));
        Set<String> found = new HashSet<>();
        letters.forEach((script, count) -> {
            if (count >= FEWEST_LETTERS && script != UnicodeScript.LATIN && script != UnicodeScript.COMMON) {
                found.add(script.name().toLowerCase(Locale.ROOT) + " script");
            }
        });
        int english = 0;
        int other = 0;
        for (String word : Runs.of(Character::isLetter, 1, normalised)) {
            if (ENGLISH_GRAMMAR.contains(word)) {
                english++;
            } else if (word.length() > 1 && OTHER_GRAMMAR.contains(word) && !EVERYDAY.contains(word)) {
                other++;
            }
        }
        if (Math.max(english, other) >= FEWEST_WORDS) {
            found.add(other > english ? OTHER_IN_LATIN : ENGLISH);
        }
        return found;
    }

    /** Japanese is written in three. */
    private static UnicodeScript scriptOf(int letter) {
        UnicodeScript script = UnicodeScript.of(letter);
        return script == UnicodeScript.HIRAGANA || script == UnicodeScript.KATAKANA ? UnicodeScript.HAN : script;
    }

    private static Set<String> everyday() {
        try (InputStream list = requireNonNull(WordLists.class.getResourceAsStream("everyday-words.txt"))) {
            return Words.spellings(String.join(" ", WordlistLoader.getLines(list, UTF_8)))
                    .keySet();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static CharArraySet grammar(String... languages) {
        CharArraySet words = new CharArraySet(0, false);
        for (String language : languages) {
            try (InputStream list = SnowballFilter.class.getResourceAsStream(language + "_stop.txt")) {
                words.addAll(WordlistLoader.getSnowballWordSet(list, UTF_8));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return words;
    }
}
