package io.memoryledger.projections.language;

import static java.time.temporal.ChronoUnit.DAYS;
import static java.time.temporal.ChronoUnit.MONTHS;
import static java.time.temporal.ChronoUnit.WEEKS;
import static java.time.temporal.ChronoUnit.YEARS;
import static java.util.stream.Collectors.joining;

import com.ibm.icu.text.RelativeDateTimeFormatter;
import com.ibm.icu.text.RelativeDateTimeFormatter.RelativeDateTimeUnit;
import com.ibm.icu.util.ULocale;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds phrases such as "today", "last week" and "3 days ago", in the wordings that ICU has for each language. */
final class TimePhrases {
    private static final int MOST_WORDS = 5;
    private static final String NUMBER = "#";
    private static final Pattern COUNT = Pattern.compile("[0-9]{1,3}");

    /** What English, Japanese and Korean attach to the phrase. */
    private static final Pattern ATTACHED = Pattern.compile("(?:'s|[はのに에은는의])$");

    private static final List<String> SMALL_NUMBERS = List.of("a one two three four five six seven".split(" "));

    /** The phrase is the words from {@code start} to before {@code end}. */
    record Found(Period period, int start, int end) {}

    private interface Meaning {
        /** @param count the number in the phrase, if it has one */
        Period on(LocalDate today, int count);
    }

    /** By their words, joined. */
    private static final Map<String, Meaning> PHRASES = phrases();

    private TimePhrases() {}

    /** The first, at its longest. */
    static Optional<Found> in(List<Word> words, LocalDate today) {
        List<String> keys = words.stream().map(TimePhrases::keyOf).toList();
        for (int start = 0; start < words.size(); start++) {
            for (int end = Math.min(words.size(), start + MOST_WORDS); end > start; end--) {
                List<String> phrase = keys.subList(start, end);
                Meaning meaning = PHRASES.get(String.join("", phrase));
                if (meaning != null) {
                    int number = phrase.indexOf(NUMBER);
                    return Optional.of(new Found(
                            meaning.on(today, number < 0 ? 0 : countOf(words.get(start + number))), start, end));
                }
            }
        }
        return Optional.empty();
    }

    private static String keyOf(Word word) {
        return countOf(word) > 0 ? NUMBER : ATTACHED.matcher(word.folded()).replaceFirst("");
    }

    private static int countOf(Word word) {
        return COUNT.matcher(word.folded()).matches()
                ? Integer.parseInt(word.folded())
                : SMALL_NUMBERS.indexOf(word.folded());
    }

    private static Period ago(LocalDate today, int count, ChronoUnit unit) {
        LocalDate within = today.minus(count, unit);
        LocalDate first =
                switch (unit) {
                    case WEEKS -> within.with(DayOfWeek.MONDAY);
                    case MONTHS -> within.withDayOfMonth(1);
                    case YEARS -> within.withDayOfYear(1);
                    default -> within;
                };
        return Period.of(first, first.plus(1, unit));
    }

    private static Map<String, Meaning> phrases() {
        Map<String, Meaning> phrases = new HashMap<>();
        Map<RelativeDateTimeUnit, ChronoUnit> units = Map.of(
                RelativeDateTimeUnit.DAY,
                DAYS,
                RelativeDateTimeUnit.WEEK,
                WEEKS,
                RelativeDateTimeUnit.MONTH,
                MONTHS,
                RelativeDateTimeUnit.YEAR,
                YEARS);
        for (String language : Stream.concat(
                        Months.LANGUAGES.stream(), Stream.of("ja", "zh", "zh_Hant", "ko", "vi", "th"))
                .toList()) {
            RelativeDateTimeFormatter wording =
                    RelativeDateTimeFormatter.getInstance(new ULocale(language + "@numbers=latn"));
            // Several counts, for the plural forms.
            units.forEach((unit, length) -> Stream.of(0, 1, 2, 3, 5).forEach(count -> {
                for (String phrase :
                        List.of(wording.format(-count, unit), wording.formatNumeric(-Math.max(1, count), unit))) {
                    add(phrases, phrase, (today, given) -> ago(today, given > 0 ? given : count, length));
                }
            }));
            for (DayOfWeek day : DayOfWeek.values()) {
                add(
                        phrases,
                        wording.format(-1, RelativeDateTimeUnit.valueOf(day.name())),
                        (today, unused) -> ago(today.with(TemporalAdjusters.previous(day)), 0, DAYS));
            }
        }
        for (DayOfWeek day : DayOfWeek.values()) {
            add(
                    phrases,
                    "on " + day.name(),
                    (today, unused) -> ago(today.with(TemporalAdjusters.previousOrSame(day)), 0, DAYS));
        }
        Stream.of("this morning", "this afternoon", "this evening", "tonight")
                .forEach(phrase -> add(phrases, phrase, (today, unused) -> ago(today, 0, DAYS)));
        add(phrases, "last night", (today, unused) -> ago(today, 1, DAYS));
        add(phrases, "day before yesterday", (today, unused) -> ago(today, 2, DAYS));
        Stream.of("recently", "lately", "past week", "last few days")
                .forEach(phrase ->
                        add(phrases, phrase, (today, unused) -> Period.of(today.minusDays(7), today.plusDays(1))));
        Stream.of("last 2 days", "past 2 days")
                .forEach(phrase ->
                        add(phrases, phrase, (today, count) -> Period.of(today.minusDays(count), today.plusDays(1))));
        return phrases;
    }

    private static void add(Map<String, Meaning> phrases, String phrase, Meaning meaning) {
        phrases.putIfAbsent(Word.in(phrase).stream().map(TimePhrases::keyOf).collect(joining()), meaning);
    }
}
