package io.memoryledger.core.capture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.util.ULocale;
import io.memoryledger.core.content.TextComparison;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A sentence and its words, which tell whether it is worth remembering. Where in doubt, it is. */
record SentenceWords(String sentence, List<String> words) {
    private static final BreakIterator RULES = BreakIterator.getWordInstance(ULocale.ROOT);

    /** A question of this many words says something too. */
    private static final int TELLING_QUESTION = 20;

    private static final Pattern QUESTION_START = Pattern.compile(
            "¿|(?:what|where|when|who|why|which|how|can|could|would|will|should|do|does|did|is|are)\\b");

    private static final Pattern QUESTION_MARK =
            Pattern.compile("(?:[?؟፧]|[吗嗎呢]。?|(?:です|ます)か。?|\\p{IsGreek};)[^\\p{L}\\p{N}]{0,8}$|^¿|՞");
    private static final Pattern UNMARKED_QUESTION = Pattern.compile(
            "(?:(?:what|where|when|who|why|which|how) (?:is|are|was|were|am|do|does|did|can|could|should|would|will)"
                    + "|what's|where's|who's|how's|(?:can|could|would|will|do|did|are) you)\\b[^.!]*");

    /** As in "Can you remember that I am vegan?" and "Did I tell you my son is six?", but not "Do you know my name?". */
    private static final Pattern INNER_STATEMENT = Pattern.compile(
            "\\b(?:that|because|since|given|considering|remember|forget|note|know|mind|mention|(?:tell|told) you) "
                    + "(?:(?:i|we)\\b|(?:my|our) (?:\\S+ ){1,3}(?:is|are|was|were|has|have)\\b)");

    private static final Pattern CLAUSE_BREAK = Pattern.compile("[,:;—–、،](?= ?\\D)| - ");

    /** Denials that are part of a word. */
    private static final Pattern DENYING_PART = Pattern.compile("n't|[不别別勿禁않]|ない|ません|금지|ห้าม|ไม่");

    private static final Set<String> DENIALS = listed("denials.txt");
    private static final Set<String> SMALL_TALK = listed("small-talk.txt");
    private static final Set<String> CONTINUATIONS = listed("continuations.txt");

    static SentenceWords of(String sentence) {
        String normal = TextComparison.normalise(sentence).replace('’', '\'');
        BreakIterator breaks = (BreakIterator) RULES.clone();
        breaks.setText(normal);
        List<String> words = new ArrayList<>();
        for (int from = 0, to = breaks.next(); to != BreakIterator.DONE; from = to, to = breaks.next()) {
            String word = normal.substring(from, to);
            if (word.codePoints().anyMatch(Character::isLetterOrDigit)) {
                words.add(word);
            }
        }
        return new SentenceWords(normal, words);
    }

    boolean saysSomething() {
        return !isSmallTalk() && !isListNumber() && !isBareQuestion();
    }

    boolean isSmallTalk() {
        return SMALL_TALK.containsAll(words);
    }

    /** Whether it opens with a word such as "it" or "because", and so means little without the sentence before. */
    boolean continues() {
        return !words.isEmpty() && CONTINUATIONS.contains(words.get(0));
    }

    boolean denies() {
        return words.stream().anyMatch(DENIALS::contains)
                || DENYING_PART.matcher(sentence).find();
    }

    private boolean isListNumber() {
        return sentence.matches("\\d{1,2}[.)]");
    }

    private boolean isBareQuestion() {
        if (!QUESTION_MARK.matcher(sentence).find()
                && !UNMARKED_QUESTION.matcher(sentence).matches()) {
            return false;
        }
        return words.stream().dropWhile(SMALL_TALK::contains).count() < TELLING_QUESTION
                && !opensWithStatement()
                && !INNER_STATEMENT.matcher(sentence).find();
    }

    /** As in "I'm vegan, any tips?". A greeting in front of a question is none. */
    private boolean opensWithStatement() {
        List<String> clauses =
                CLAUSE_BREAK.splitAsStream(sentence).map(String::strip).toList();
        return clauses.stream()
                .limit(Math.max(0, clauses.size() - 1))
                .takeWhile(clause -> !QUESTION_START.matcher(clause).lookingAt())
                .map(clause -> of(clause).words())
                .anyMatch(said -> said.size() > 1 && !SMALL_TALK.containsAll(said));
    }

    /** A list's phrases are split as sentences are, so it can be written naturally in scripts without spaces. */
    private static Set<String> listed(String resource) {
        try (InputStream file = requireNonNull(SentenceWords.class.getResourceAsStream(resource))) {
            return new String(file.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .flatMap(line -> Stream.of(line.split(",")))
                    .flatMap(phrase -> of(phrase).words().stream())
                    .collect(Collectors.toUnmodifiableSet());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
