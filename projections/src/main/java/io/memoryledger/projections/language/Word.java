package io.memoryledger.projections.language;

import java.lang.Character.UnicodeScript;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A word as a reader would count it. Unlike {@link Tokens}, this finds the words of Chinese and Japanese too.
 *
 * @param folded without case and accents
 */
record Word(String written, String folded) {
    private static final String UNSPACED =
            "\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}ー\\p{IsThai}\\p{IsLao}\\p{IsKhmer}\\p{IsMyanmar}";
    private static final Pattern RUN =
            Pattern.compile("([" + UNSPACED + "]++)|[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}'&&[^" + UNSPACED + "]]*+");

    static List<Word> in(String text) {
        List<String> words = new ArrayList<>();
        Matcher run =
                RUN.matcher(Normalizer.normalize(text, Normalizer.Form.NFKC).replace('’', '\''));
        while (run.find()) {
            if (run.group(1) == null) {
                words.add(run.group());
            } else {
                Tokens.addByDictionary(run.group(), words);
            }
        }
        return words.stream()
                .map(word -> new Word(word, Tokens.withoutElision(Tokens.fold(word))))
                .filter(word -> !word.folded.isEmpty())
                .toList();
    }

    UnicodeScript script() {
        return UnicodeScript.of(folded.codePointAt(0));
    }

    boolean isCapitalised() {
        return Character.isUpperCase(written.codePointAt(0));
    }

    boolean hasAccent() {
        return script() == UnicodeScript.LATIN && written.chars().anyMatch(letter -> letter > '~');
    }
}
