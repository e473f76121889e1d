package io.memoryledger.projections.reading;

import java.util.regex.Pattern;

/** Makes text fit to stand in a line that a person reads. */
public final class PrintableText {
    private static final Pattern UNSEEN = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

    private PrintableText() {}

    /** Spells out what would end the line, turn it round or hide in it. */
    public static String line(String text) {
        return UNSEEN.matcher(text)
                .replaceAll(unseen -> "<U+%04X>".formatted(unseen.group().codePointAt(0)));
    }
}
