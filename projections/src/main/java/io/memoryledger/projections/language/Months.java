package io.memoryledger.projections.language;

import com.ibm.icu.text.DateFormatSymbols;
import com.ibm.icu.util.GregorianCalendar;
import com.ibm.icu.util.ULocale;
import io.memoryledger.core.content.TextComparison;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the months that a text names, in words or in digits, and gives each one term. */
final class Months {
    /** The languages whose words for times are known. */
    static final List<String> LANGUAGES =
            List.of("en pt es fr de it nl sv da nb fi hu pl cs ro tr id ru uk bg el he ar hi".split(" "));

    /** "In April" changes the word in these. An ending with a hyphen replaces the last letter of "of April". */
    private static final Map<String, List<String>> ENDINGS = Map.of(
            "ru",
            List.of("-е"),
            "uk",
            List.of("-і"),
            "pl",
            List.of("-u", "-ie"),
            "cs",
            List.of("-u"),
            "el",
            List.of("-"),
            "fi",
            List.of("ssa"),
            "hu",
            List.of("ban", "ben"),
            "tr",
            List.of("da", "de", "ta", "te", "'da", "'de", "'ta", "'te"));

    /** Also other words or names. They count beside a number, or after a word such as "in". */
    private static final Set<String> DOUBTFUL = Set.of(
            "may mai mars marco julio mayo maya ocak aralik ekim mart jan feb mar apr jun jul aug sep sept oct nov dec"
                    .split(" "));

    private static final Set<String> BEFORE_MONTHS =
            Set.of("in of for by until since from during last next this early late mid em en im de a i".split(" "));

    private static final Pattern YEAR_FIRST =
            Pattern.compile("(?<![0-9.])(?:19|2[01])[0-9]{2}([-/.])([0-9]{1,2})(?:\\1([0-9]{1,2}))?(?![0-9])");
    private static final Pattern YEAR_LAST =
            Pattern.compile("(?<![0-9.])([0-9]{1,2})([-/.])([0-9]{1,2})\\2(?:19|2[01])[0-9]{2}(?![0-9])");
    private static final Pattern NUMBERED = Pattern.compile("(?<![0-9])([0-9]{1,2}) ?[月월]|tháng ([0-9]{1,2})(?![0-9])");
    private static final List<String> HAN = List.of("一 二 三 四 五 六 七 八 九 十 十一 十二".split(" "));
    private static final Pattern IN_HAN = Pattern.compile("(十[一二]?|[一二三四五六七八九])月");

    private static final Map<String, Integer> BY_NAME = names();

    private Months() {}

    /** The month of the token in this place, from 1, or else 0. */
    static int named(List<String> tokens, int place) {
        Integer month = BY_NAME.get(tokens.get(place));
        if (month == null) {
            return 0;
        }
        String before = place == 0 ? "" : tokens.get(place - 1);
        String after = place + 1 == tokens.size() ? "" : tokens.get(place + 1);
        return !DOUBTFUL.contains(tokens.get(place))
                        || tokens.size() == 1
                        || BEFORE_MONTHS.contains(before)
                        || Numbers.hasDigit(before + after)
                ? month
                : 0;
    }

    static void addNamed(String text, List<String> tokens, List<String> forms) {
        for (int place = 0; place < tokens.size(); place++) {
            add(named(tokens, place), forms);
        }
        if (text.indexOf('月') >= 0) {
            IN_HAN.matcher(text).results().forEach(month -> add(HAN.indexOf(month.group(1)) + 1, forms));
        }
    }

    /** With each date's day as a plain number, so that "9 April" finds 2027-04-09. */
    static void addInDigits(String plain, List<String> forms) {
        for (Matcher date = YEAR_FIRST.matcher(plain); date.find(); ) {
            if (date.group(3) != null) {
                addDate(date.group(2), date.group(3), forms);
            } else if (date.group(1).equals("-")) {
                add(Integer.parseInt(date.group(2)), forms);
            }
        }
        for (Matcher date = YEAR_LAST.matcher(plain); date.find(); ) {
            addDate(date.group(3), date.group(1), forms);
            // With slashes, the United States put the month first.
            if (!date.group(2).equals(".")) {
                addDate(date.group(1), date.group(3), forms);
            }
        }
    }

    /** Chinese, Japanese, Korean and Vietnamese call a month by its number. */
    static void addNumbered(String plain, List<String> forms) {
        if (plain.indexOf('月') < 0 && plain.indexOf('월') < 0 && !plain.contains("tháng")) {
            return;
        }
        for (Matcher month = NUMBERED.matcher(plain); month.find(); ) {
            add(Integer.parseInt(month.group(month.group(1) == null ? 2 : 1)), forms);
        }
    }

    private static void addDate(String month, String day, List<String> forms) {
        if (add(Integer.parseInt(month), forms) && day.startsWith("0")) {
            forms.add(String.valueOf(Integer.parseInt(day)));
        }
    }

    private static boolean add(int month, List<String> forms) {
        // No token has a space, so no text can be taken for this.
        return month >= 1 && month <= 12 && forms.add("month " + month);
    }

    private static Map<String, Integer> names() {
        Map<String, Integer> names = new HashMap<>(Map.of("sept", 9, "лютому", 2, "lutym", 2));
        for (String language : LANGUAGES) {
            DateFormatSymbols symbols = new DateFormatSymbols(GregorianCalendar.class, new ULocale(language));
            for (int month = 0; month < 12; month++) {
                String alone = symbols.getMonths(DateFormatSymbols.STANDALONE, DateFormatSymbols.WIDE)[month];
                String inDate = symbols.getMonths()[month];
                List<String> forms = new ArrayList<>(
                        List.of(alone, inDate, language.equals("en") ? symbols.getShortMonths()[month] : alone));
                for (String ending : ENDINGS.getOrDefault(language, List.of())) {
                    forms.add(
                            ending.startsWith("-")
                                    ? inDate.substring(0, inDate.length() - 1) + ending.substring(1)
                                    : alone + ending);
                }
                for (String form : forms) {
                    names.putIfAbsent(Tokens.of(TextComparison.normalise(form)).get(0), month + 1);
                }
            }
        }
        return names;
    }
}
