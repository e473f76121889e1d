package io.memoryledger.projections.language;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The plain digits of numbers that are written with separators, prefixes or units. */
final class Numbers {
    /** Thousands in any country's style, India's too. Decimals are left off. */
    private static final Pattern GROUPED =
            Pattern.compile("(?<![0-9])[0-9]{1,3}([,.'’ _٬])(?:[0-9]{2}\\1){0,4}[0-9]{3}(?:\\1[0-9]{3}){0,6}(?![0-9])");

    /** Such as a telephone's or a card's. */
    private static final Pattern SPACED =
            Pattern.compile("(?<![0-9])[0-9]{1,6}(?:\\)?[ -]\\(?[0-9]{2,8}){1,6}(?![0-9])");

    private static final Pattern DAY =
            Pattern.compile("(?:[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{2}-[0-9]{2}-[0-9]{4})(?![0-9-])");

    private static final int SHORTEST_SPACED = 7;
    private static final int MOST_SEPARATORS = 3;

    /** Such as {@code 0x1f40}, {@code e1234}, {@code 000123} or {@code 20mg}. A hash, which has many runs of digits, is none. */
    private static final Pattern WRAPPED =
            Pattern.compile("0x([0-9a-f]{2,32})|[a-z]{0,16}0*([1-9][0-9]{2,31})[a-z]{0,8}|([0-9]{1,2})[a-z]{1,8}");

    /** A telephone number without its country and area has this many digits. */
    private static final int SHORT_FORM = 7;

    private static final Pattern LONG_NUMBER = Pattern.compile("[0-9]{8,32}");

    private Numbers() {}

    /** Every script's digits as ASCII ones. */
    static String withPlainDigits(String text) {
        StringBuilder plain = new StringBuilder(text.length());
        text.codePoints()
                .forEach(next ->
                        plain.appendCodePoint(Character.isDigit(next) ? '0' + Character.digit(next, 10) : next));
        return plain.toString();
    }

    /** Whether digits follow digits after a few separators, as they do in every date and every number in groups. */
    static boolean hasGroups(String plain) {
        int separators = -1;
        for (int i = 0; i < plain.length(); i++) {
            char next = plain.charAt(i);
            if (next >= '0' && next <= '9') {
                if (separators > 0) {
                    return true;
                }
                separators = 0;
            } else if (separators >= 0) {
                separators = separators == MOST_SEPARATORS || (next >= 'a' && next <= 'z') ? -1 : separators + 1;
            }
        }
        return false;
    }

    static void addGrouped(String plain, List<String> forms) {
        for (Matcher grouped = GROUPED.matcher(plain); grouped.find(); ) {
            forms.add(digitsOf(grouped.group()));
        }
        for (Matcher spaced = SPACED.matcher(plain); spaced.find(); ) {
            String digits = digitsOf(spaced.group());
            if (digits.length() >= SHORTEST_SPACED) {
                forms.add(digits);
                if (!DAY.matcher(spaced.group()).lookingAt()) {
                    addShortForm(digits, forms);
                }
            }
        }
    }

    /** People cite the end of a long number. A round amount's end tells nothing. */
    private static void addShortForm(String id, List<String> forms) {
        if (LONG_NUMBER.matcher(id).matches() && !id.endsWith("000")) {
            forms.add(id.substring(id.length() - SHORT_FORM));
        }
    }

    static void addUnwrapped(List<String> tokens, List<String> forms) {
        for (String token : tokens) {
            if (hasDigit(token)) {
                String plain = withPlainDigits(token);
                if (plain.length() > SHORT_FORM) {
                    addShortForm(plain, forms);
                }
                Matcher wrapped = WRAPPED.matcher(plain);
                String digits = wrapped.matches()
                        ? wrapped.group(wrapped.group(1) != null ? 1 : wrapped.group(2) != null ? 2 : 3)
                        : token;
                if (!digits.equals(token)) {
                    forms.add(digits);
                }
            }
        }
    }

    static boolean hasDigit(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isDigit(text.charAt(i))) {
                return true;
            }
        }
        return false;
    }

    private static String digitsOf(String number) {
        StringBuilder digits = new StringBuilder();
        number.chars().filter(Character::isDigit).forEach(digits::appendCodePoint);
        return digits.toString();
    }
}
