package io.memoryledger.projections.language;

import static java.lang.Character.UnicodeScript.HAN;
import static java.lang.Character.UnicodeScript.HANGUL;
import static java.lang.Character.UnicodeScript.HIRAGANA;
import static java.lang.Character.UnicodeScript.KATAKANA;

import io.memoryledger.core.content.TextComparison;
import java.lang.Character.UnicodeScript;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What a query's wording says: which of its words matter, and which time it asks about. For one thread. */
public final class Question {
    private static final List<String> TALK = WordFile.words(Question.class, "talk-words.txt").stream()
            .map(Tokens::fold)
            .toList();
    private static final Set<String> FRAMING =
            Set.of("user user's use uses used using current currently now latest name called".split(" "));
    private static final Set<UnicodeScript> PAIRED = Set.of(HAN, HIRAGANA, KATAKANA, HANGUL);

    /** The particles and verb endings that Korean attaches to a word. */
    private static final Pattern KOREAN_ENDING =
            Pattern.compile("(?<=.)(?:[합습입]니[다까]|했?어요|[해예에세]요|[하인]?[나가]요|에서|에게|으로|하는|한다|[은는이가을를에의도로와과])$");

    /** In a longer text, a time is mentioned in passing. */
    private static final int MOST_WORDS_WITH_A_PERIOD = 20;

    /** With fewer, such as "mp3" or "B12", it is a word that a model may know. */
    private static final int DIGITS_OF_AN_ID = 3;

    private static final Pattern WITH_A_DIGIT = Pattern.compile("(?<![!-~])[!-/:-~]*+[0-9][!-~]*+");

    private final String normalised;
    private final List<Word> words;
    private final Language language;
    private final Optional<TimePhrases.Found> time;

    public Question(String text, Instant now) {
        normalised = TextComparison.normalise(text);
        words = Word.in(text);
        language = Language.of(words);
        time = words.size() > MOST_WORDS_WITH_A_PERIOD
                ? Optional.empty()
                : TimePhrases.in(words, LocalDate.ofInstant(now, ZoneOffset.UTC));
    }

    public String normalised() {
        return normalised;
    }

    /** Its {@link Tokens} without those that say little, unless it has no others, and then its {@link OtherForms}. */
    public List<String> tokens() {
        Set<String> little = new HashSet<>();
        Set<String> pairs = new HashSet<>();
        for (Word word : words) {
            if (PAIRED.contains(word.script())) {
                pairs.addAll(saysLittle(word) ? List.of() : pairsOf(word));
            } else if (saysLittle(word)) {
                little.addAll(
                        word.script() == UnicodeScript.ARABIC ? Tokens.of(word.folded()) : List.of(word.folded()));
            }
        }
        List<String> all = Tokens.of(normalised);
        List<String> telling = all.stream()
                .filter(token -> PAIRED.contains(UnicodeScript.of(token.codePointAt(0)))
                        ? pairs.contains(token)
                        : !little.contains(token) && !Language.saysLittleInEnglish(token))
                .toList();
        List<String> tokens = new ArrayList<>(telling.isEmpty() ? all : telling);
        tokens.addAll(OtherForms.of(normalised, all));
        return tokens;
    }

    /** Whether a token only frames a question, so that an answer need not have it. */
    public static boolean frames(String token) {
        return FRAMING.contains(token);
    }

    /** How many different words it has that say something. */
    public int length() {
        return (int) words.stream()
                .filter(word -> !saysLittle(word))
                .map(Word::folded)
                .distinct()
                .count();
    }

    /** Whether it asks for ids or numbers and nothing else, as "what is ACME-4410?" does. */
    public boolean isOnlyIds() {
        return normalised.chars().filter(Character::isDigit).count() >= DIGITS_OF_AN_ID
                && Word.in(WITH_A_DIGIT.matcher(normalised).replaceAll(" ")).stream()
                        .allMatch(this::saysLittle);
    }

    /** Whether one of its tokens is a name or a number, for which no other can stand. */
    public boolean names(String token) {
        return Numbers.hasDigit(token)
                || words.stream()
                        .anyMatch(word -> word.isCapitalised() && word.folded().equals(token));
    }

    /** That of its language, if that is not English. */
    public Optional<UnaryOperator<String>> stemmer() {
        return language.stemmer();
    }

    public Optional<Period> period() {
        return time.map(TimePhrases.Found::period);
    }

    /** Whether it names a period and no topic, as "what did I say today?" does. */
    public boolean asksForAllOfItsPeriod() {
        return time.filter(phrase -> IntStream.range(0, words.size())
                        .filter(place -> place < phrase.start() || place >= phrase.end())
                        .mapToObj(words::get)
                        .allMatch(word -> saysLittle(word) || word.script() == HIRAGANA || isTalk(word.folded())))
                .isPresent();
    }

    /** Whether it is a period's name and nothing else, which a memory may have as a word too. */
    public boolean isOnlyAPeriod() {
        return time.filter(phrase -> phrase.end() - phrase.start() == words.size())
                .isPresent();
    }

    private boolean saysLittle(Word word) {
        return language.saysLittle(word)
                || (word.folded().length() == 1 && (word.script() == HIRAGANA || word.script() == KATAKANA));
    }

    private static boolean isTalk(String word) {
        return TALK.stream()
                .anyMatch(talk ->
                        talk.endsWith("*") ? word.regionMatches(0, talk, 0, talk.length() - 1) : word.equals(talk));
    }

    /** A character alone, or a pair that spans two words or is an ending, would match texts on any topic. */
    private static List<String> pairsOf(Word word) {
        String stem =
                word.script() == HANGUL ? KOREAN_ENDING.matcher(word.folded()).replaceFirst("") : word.folded();
        int[] letters = stem.codePoints().toArray();
        List<String> pairs = new ArrayList<>();
        // Japanese inflects in the kana after a character.
        if (letters.length == 1 || (word.script() == HAN && UnicodeScript.of(letters[1]) == HIRAGANA)) {
            pairs.add(Character.toString(letters[0]));
        }
        for (int i = 1; i < letters.length; i++) {
            if (word.script() == HIRAGANA || UnicodeScript.of(letters[i - 1]) != HIRAGANA) {
                pairs.add(new String(letters, i - 1, 2));
            }
        }
        // What looked like a particle may end a noun.
        if (letters.length == 1 && word.folded().length() == 2) {
            pairs.add(word.folded());
        }
        return pairs;
    }
}
