package io.memoryledger.projections.recall;

import io.memoryledger.core.content.TextComparison;
import io.memoryledger.projections.language.Changes;
import io.memoryledger.projections.language.Language;
import io.memoryledger.projections.language.OtherForms;
import io.memoryledger.projections.language.Question;
import io.memoryledger.projections.language.Tokens;
import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.tartarus.snowball.SnowballStemmer;
import org.tartarus.snowball.ext.EnglishStemmer;
import org.tartarus.snowball.ext.GreekStemmer;
import org.tartarus.snowball.ext.HindiStemmer;
import org.tartarus.snowball.ext.RussianStemmer;

/** Makes search terms of the tokens of a text in any script. */
public final class Words {
    /** The term of a memory that tells of a change. No token has a space, so no query asks for it. */
    static final String CHANGE = " change";

    private static final int LONGEST_TERM = 64;
    private static final Set<UnicodeScript> SYLLABLES =
            Set.of(UnicodeScript.HIRAGANA, UnicodeScript.KATAKANA, UnicodeScript.HANGUL);
    private static final Map<UnicodeScript, Supplier<SnowballStemmer>> STEMMERS = Map.of(
            UnicodeScript.LATIN, EnglishStemmer::new,
            UnicodeScript.CYRILLIC, RussianStemmer::new,
            UnicodeScript.GREEK, GreekStemmer::new,
            UnicodeScript.DEVANAGARI, HindiStemmer::new);

    private record Stem(String token, String term) {}

    /** Most words of a text have been seen before. Threads share it with no lock, since each entry is immutable. */
    private static final @Nullable Stem[] RECENT_STEMS = new Stem[1 << 14];

    private Words() {}

    /** Takes the result of {@link TextComparison#normalise}. */
    static List<String> ofMemory(String normalised) {
        List<String> tokens = Tokens.of(normalised);
        List<String> terms = stemmed(tokens);
        terms.addAll(stemmed(OtherForms.of(normalised, tokens)));
        terms.addAll(stemmed(OtherForms.startsOfHashes(tokens)));
        if (Changes.areToldBy(tokens)) {
            terms.add(CHANGE);
        }
        return terms;
    }

    /** Each term, with the first token that gave it. */
    static Map<String, String> ofQuery(Question question) {
        return byTerm(question.tokens());
    }

    /** The terms of a normalised text that say something, each with its first spelling. */
    public static Map<String, String> spellings(String normalised) {
        return byTerm(Tokens.of(normalised).stream()
                .filter(token -> !saysLittle(token))
                .toList());
    }

    private static Map<String, String> byTerm(List<String> telling) {
        List<String> terms = stemmed(telling);
        Map<String, String> spellings = new LinkedHashMap<>();
        for (int i = 0; i < terms.size(); i++) {
            spellings.putIfAbsent(terms.get(i), telling.get(i));
        }
        return spellings;
    }

    private static boolean saysLittle(String token) {
        return Language.saysLittleInEnglish(token) || (token.length() == 1 && SYLLABLES.contains(scriptOf(token)));
    }

    private static List<String> stemmed(List<String> tokens) {
        Map<UnicodeScript, SnowballStemmer> stemmers = new EnumMap<>(UnicodeScript.class);
        List<String> terms = new ArrayList<>(tokens.size());
        for (String token : tokens) {
            int slot = Math.floorMod(token.hashCode(), RECENT_STEMS.length);
            Stem stem = RECENT_STEMS[slot];
            if (token.length() > LONGEST_TERM) {
                terms.add(Hashes.key(token));
            } else if (stem != null && stem.token().equals(token)) {
                terms.add(stem.term());
            } else {
                String term = stem(token, stemmers);
                RECENT_STEMS[slot] = new Stem(token, term);
                terms.add(term);
            }
        }
        return terms;
    }

    private static String stem(String token, Map<UnicodeScript, SnowballStemmer> stemmers) {
        UnicodeScript script = scriptOf(token);
        Supplier<SnowballStemmer> factory = STEMMERS.get(script);
        if (factory == null) {
            return token;
        }
        SnowballStemmer stemmer = stemmers.computeIfAbsent(script, unused -> factory.get());
        // The Russian stemmer serves Ukrainian once its own vowels are written the Russian way.
        stemmer.setCurrent(
                script == UnicodeScript.CYRILLIC
                        ? token.replace('і', 'и').replace('ї', 'и').replace('є', 'е')
                        : token);
        stemmer.stem();
        return stemmer.getCurrent();
    }

    private static UnicodeScript scriptOf(String token) {
        char first = token.charAt(0);
        return first >= 'a' && first <= 'z' ? UnicodeScript.LATIN : UnicodeScript.of(token.codePointAt(0));
    }
}
