package io.memoryledger.projections.recall;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.util.ULocale;
import io.memoryledger.core.content.TextComparison;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.WordlistLoader;
import org.apache.lucene.analysis.ar.ArabicNormalizationFilter;
import org.apache.lucene.analysis.ar.ArabicStemFilter;
import org.apache.lucene.analysis.cjk.CJKBigramFilter;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.apache.lucene.analysis.snowball.SnowballFilter;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.TypeAttribute;
import org.jspecify.annotations.Nullable;
import org.tartarus.snowball.SnowballStemmer;
import org.tartarus.snowball.ext.EnglishStemmer;
import org.tartarus.snowball.ext.GreekStemmer;
import org.tartarus.snowball.ext.HindiStemmer;
import org.tartarus.snowball.ext.RussianStemmer;

/** Splits text in any script into search terms. No character has a meaning as syntax. */
public final class Words {
    private static final int LONGEST_TERM = 64;
    private static final int LONGEST_RUN = 4096;
    private static final String UNSPACED = StandardTokenizer.TOKEN_TYPES[StandardTokenizer.SOUTHEAST_ASIAN];
    private static final Pattern PUNCTUATION = Pattern.compile("[\\p{P}&&[^']]");

    /** Such as {@code acme-42} or a host name. It is a term beside its parts, so that an id outranks its look-alikes. */
    private static final Pattern COMPOUND = Pattern.compile("(?<![a-z0-9])[a-z0-9]++(?:[-_./:@#][a-z0-9]++)++");

    private static final CharArraySet STOP_WORDS = englishStopWords();
    private static final Set<UnicodeScript> SYLLABLES =
            Set.of(UnicodeScript.HIRAGANA, UnicodeScript.KATAKANA, UnicodeScript.HANGUL);
    private static final Map<UnicodeScript, Supplier<SnowballStemmer>> STEMMERS = Map.of(
            UnicodeScript.LATIN, EnglishStemmer::new,
            UnicodeScript.CYRILLIC, RussianStemmer::new,
            UnicodeScript.GREEK, GreekStemmer::new,
            UnicodeScript.DEVANAGARI, HindiStemmer::new);

    /** Chinese, Japanese and Korean become single characters and pairs, which needs no dictionary to agree. */
    private static final Analyzer TOKENS = new Analyzer() {
        @Override
        protected TokenStreamComponents createComponents(String field) {
            StandardTokenizer tokenizer = new StandardTokenizer();
            tokenizer.setMaxTokenLength(LONGEST_RUN);
            int scripts =
                    CJKBigramFilter.HAN | CJKBigramFilter.HIRAGANA | CJKBigramFilter.KATAKANA | CJKBigramFilter.HANGUL;
            TokenStream folded = new ASCIIFoldingFilter(new CJKBigramFilter(tokenizer, scripts, true));
            return new TokenStreamComponents(tokenizer, new ArabicStemFilter(new ArabicNormalizationFilter(folded)));
        }
    };

    private record Stem(String token, String term) {}

    /** Most words of a text have been seen before. Threads share it with no lock, since each entry is immutable. */
    private static final @Nullable Stem[] RECENT_STEMS = new Stem[1 << 14];

    private Words() {}

    /** Takes the result of {@link TextComparison#normalise}. */
    static List<String> ofMemory(String normalised) {
        return stemmed(tokens(normalised));
    }

    /** Words that say little are left out, unless the query has no others. */
    static Set<String> ofQuery(String query) {
        List<String> all = tokens(TextComparison.normalise(query));
        List<String> telling = all.stream().filter(token -> !saysLittle(token)).toList();
        return new LinkedHashSet<>(stemmed(telling.isEmpty() ? all : telling));
    }

    /** The terms of a normalised text that say something, each with its first spelling. */
    public static Map<String, String> spellings(String normalised) {
        List<String> telling =
                tokens(normalised).stream().filter(token -> !saysLittle(token)).toList();
        List<String> terms = stemmed(telling);
        Map<String, String> spellings = new LinkedHashMap<>();
        for (int i = 0; i < terms.size(); i++) {
            spellings.putIfAbsent(terms.get(i), telling.get(i));
        }
        return spellings;
    }

    private static boolean saysLittle(String token) {
        return STOP_WORDS.contains(token) || (token.length() == 1 && SYLLABLES.contains(scriptOf(token)));
    }

    private static List<String> tokens(String normalised) {
        List<String> tokens = new ArrayList<>();
        String spaced = PUNCTUATION.matcher(normalised.replace('’', '\'')).replaceAll(" ");
        try (TokenStream stream = TOKENS.tokenStream("", spaced)) {
            CharTermAttribute token = stream.addAttribute(CharTermAttribute.class);
            TypeAttribute type = stream.addAttribute(TypeAttribute.class);
            stream.reset();
            while (stream.incrementToken()) {
                if (UNSPACED.equals(type.type())) {
                    addByDictionary(token.toString(), tokens);
                } else if (token.length() > 0) {
                    tokens.add(token.toString());
                }
            }
            stream.end();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        for (Matcher compound = COMPOUND.matcher(normalised); compound.find(); ) {
            tokens.add(compound.group());
        }
        return tokens;
    }

    /** Thai, Lao, Khmer and Burmese are written without spaces. */
    private static void addByDictionary(String run, List<String> tokens) {
        BreakIterator breaks = BreakIterator.getWordInstance(ULocale.ROOT);
        breaks.setText(run);
        for (int start = 0, end = breaks.next(); end != BreakIterator.DONE; start = end, end = breaks.next()) {
            tokens.add(run.substring(start, end));
        }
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
        stemmer.setCurrent(token);
        stemmer.stem();
        return stemmer.getCurrent();
    }

    private static UnicodeScript scriptOf(String token) {
        char first = token.charAt(0);
        return first >= 'a' && first <= 'z' ? UnicodeScript.LATIN : UnicodeScript.of(token.codePointAt(0));
    }

    private static CharArraySet englishStopWords() {
        try (var list = SnowballFilter.class.getResourceAsStream("english_stop.txt")) {
            return WordlistLoader.getSnowballWordSet(list, UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
