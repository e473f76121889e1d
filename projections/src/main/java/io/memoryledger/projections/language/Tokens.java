package io.memoryledger.projections.language;

import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.util.ULocale;
import io.memoryledger.core.content.TextComparison;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.ar.ArabicNormalizationFilter;
import org.apache.lucene.analysis.ar.ArabicStemFilter;
import org.apache.lucene.analysis.cjk.CJKBigramFilter;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.TypeAttribute;

/** Splits text in any script into words without their accents. No character has a meaning as syntax. */
public final class Tokens {
    private static final int LONGEST_RUN = 4096;
    private static final String UNSPACED = StandardTokenizer.TOKEN_TYPES[StandardTokenizer.SOUTHEAST_ASIAN];
    private static final int PUNCTUATION_TYPES = 1 << Character.CONNECTOR_PUNCTUATION
            | 1 << Character.DASH_PUNCTUATION
            | 1 << Character.START_PUNCTUATION
            | 1 << Character.END_PUNCTUATION
            | 1 << Character.INITIAL_QUOTE_PUNCTUATION
            | 1 << Character.FINAL_QUOTE_PUNCTUATION
            | 1 << Character.OTHER_PUNCTUATION;

    private static final String JOINERS = "-_./:@#";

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

    /** What French, Italian and Catalan join to the next word by an apostrophe. */
    private static final Set<String> ELIDED =
            Set.of("l", "d", "j", "c", "m", "n", "s", "t", "qu", "un", "dell", "nell", "dall", "sull");

    private Tokens() {}

    /** Takes the result of {@link TextComparison#normalise}. */
    public static List<String> of(String normalised) {
        List<String> tokens = new ArrayList<>();
        String spaced = withoutPunctuation(normalised);
        try (TokenStream stream = TOKENS.tokenStream("", spaced)) {
            CharTermAttribute token = stream.addAttribute(CharTermAttribute.class);
            TypeAttribute type = stream.addAttribute(TypeAttribute.class);
            stream.reset();
            while (stream.incrementToken()) {
                if (UNSPACED.equals(type.type())) {
                    addByDictionary(token.toString(), tokens);
                } else if (token.length() > 0) {
                    tokens.add(withoutElision(token.toString()));
                }
            }
            stream.end();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        addCompounds(normalised, tokens);
        return tokens;
    }

    /** Spaces stand in for all but apostrophes. Every memory comes here, and a pattern costs several times as much. */
    static String withoutPunctuation(String text) {
        char[] spaced = text.replace('’', '\'').toCharArray();
        for (int i = 0, next; i < spaced.length; i += Character.charCount(next)) {
            next = Character.codePointAt(spaced, i);
            if (!isPlain(next) && next != '\'' && (PUNCTUATION_TYPES >> Character.getType(next) & 1) != 0) {
                Arrays.fill(spaced, i, i + Character.charCount(next), ' ');
            }
        }
        return new String(spaced);
    }

    /** Such as {@code acme-42} or a host name. It is a term beside its parts, so that an id outranks its look-alikes. */
    static void addCompounds(String text, List<String> tokens) {
        for (int start = 0, end; start < text.length(); start = end + 1) {
            int first = plainUpTo(text, start);
            end = first;
            while (end > start
                    && end + 1 < text.length()
                    && isPlain(text.charAt(end + 1))
                    && JOINERS.indexOf(text.charAt(end)) >= 0) {
                end = plainUpTo(text, end + 1);
            }
            if (end > first) {
                tokens.add(text.substring(start, end));
            }
        }
    }

    private static int plainUpTo(String text, int from) {
        int end = from;
        while (end < text.length() && isPlain(text.charAt(end))) {
            end++;
        }
        return end;
    }

    private static boolean isPlain(int character) {
        return (character >= 'a' && character <= 'z') || (character >= '0' && character <= '9');
    }

    /** Thai, Lao, Khmer and Burmese are written without spaces. */
    static void addByDictionary(String run, List<String> tokens) {
        BreakIterator breaks = BreakIterator.getWordInstance(ULocale.ROOT);
        breaks.setText(run);
        for (int start = 0, end = breaks.next(); end != BreakIterator.DONE; start = end, end = breaks.next()) {
            tokens.add(run.substring(start, end));
        }
    }

    static String withoutElision(String word) {
        int apostrophe = word.indexOf('\'');
        return apostrophe > 0 && word.length() > apostrophe + 2 && ELIDED.contains(word.substring(0, apostrophe))
                ? word.substring(apostrophe + 1)
                : word;
    }

    /** One word, as the lists of this package are looked up. */
    static String fold(String word) {
        char[] normalised = TextComparison.normalise(word).toCharArray();
        char[] folded = new char[4 * normalised.length];
        return new String(folded, 0, ASCIIFoldingFilter.foldToASCII(normalised, 0, folded, 0, normalised.length));
    }
}
