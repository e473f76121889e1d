package io.memoryledger.projections.language;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Terms that are the same however a number or a month is written. Memories and queries both get them. */
public final class OtherForms {
    /** No pattern of numbers or dates looks further than this from a digit. */
    private static final int REACH = 12;

    private static final Pattern HASH = Pattern.compile("(?=.*[a-f])[0-9a-f]{32,128}");

    // The lengths to which tools such as Git and Docker shorten a hash.
    private static final int SHORTEST_START = 7;
    private static final int LONGEST_START = 12;

    private OtherForms() {}

    /** For memories alone, so that a query for a whole hash finds no other that starts alike. */
    public static List<String> startsOfHashes(List<String> tokens) {
        List<String> starts = new ArrayList<>();
        for (String token : tokens) {
            if (token.length() > LONGEST_START && HASH.matcher(token).matches()) {
                for (int length = SHORTEST_START; length <= LONGEST_START; length++) {
                    starts.add(token.substring(0, length));
                }
            }
        }
        return starts;
    }

    /** Takes a normalised text and its {@link Tokens}. */
    public static List<String> of(String normalised, List<String> tokens) {
        List<String> forms = new ArrayList<>();
        Months.addNamed(normalised, tokens, forms);
        if (Numbers.hasDigit(normalised)) {
            String plain = Numbers.withPlainDigits(aroundDigits(normalised));
            Numbers.addUnwrapped(tokens, forms);
            if (Numbers.hasGroups(plain)) {
                Numbers.addGrouped(plain, forms);
                Months.addInDigits(plain, forms);
            }
            Months.addNumbered(plain, forms);
        }
        return forms;
    }

    /** Spares the patterns the rest of a text that has a digit. */
    private static String aroundDigits(String text) {
        int first = 0;
        while (!Character.isDigit(text.charAt(first))) {
            first++;
        }
        int last = text.length() - 1;
        while (!Character.isDigit(text.charAt(last))) {
            last--;
        }
        return text.substring(Math.max(0, first - REACH), Math.min(text.length(), last + REACH));
    }
}
