package io.memoryledger.projections.language;

import java.util.ArrayList;
import java.util.List;

/** Terms that are the same however a number or a month is written. Memories and queries both get them. */
public final class OtherForms {
    private OtherForms() {}

    /** Takes a normalised text and its {@link Tokens}. */
    public static List<String> of(String normalised, List<String> tokens) {
        List<String> forms = new ArrayList<>();
        Months.addNamed(normalised, tokens, forms);
        if (Numbers.hasDigit(normalised)) {
            String plain = Numbers.withPlainDigits(normalised);
            Numbers.addForms(plain, tokens, forms);
            Months.addInDigits(plain, forms);
        }
        return forms;
    }
}
