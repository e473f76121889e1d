package io.memoryledger.projections.language;

import java.util.ArrayList;
import java.util.List;

/** Terms that are the same however a number or a month is written. Memories and queries both get them. */
public final class OtherForms {
    /** No pattern of numbers or dates looks further than this from a digit. */
    private static final int REACH = 12;

    private OtherForms() {}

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
