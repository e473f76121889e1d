package io.memoryledger.web.console;

import io.memoryledger.projections.reading.PrintableText;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A name that a user chose, spelled so that it can be read on a page, typed or pasted, and come back as it was. */
final class TypedNames {
    private static final Pattern SPELLED = Pattern.compile("<U\\+(\\p{XDigit}{4,5})>");
    private static final Pattern SPACE_AT_AN_END = Pattern.compile("^\\p{Z}|\\p{Z}$");

    private TypedNames() {}

    /** Spells out what cannot be seen, which includes a space at either end. */
    static String spell(String name) {
        String line = PrintableText.line(name.replace("<U+", "<U+003C>U+"));
        return SPACE_AT_AN_END.matcher(line).replaceAll(space -> "<U+%04X>"
                .formatted(space.group().codePointAt(0)));
    }

    /** Spaces around it came with the pasting. */
    static String read(String typed) {
        return SPELLED.matcher(trim(typed))
                .replaceAll(code -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))));
    }

    static String trim(String typed) {
        int start = 0;
        int end = typed.length();
        while (start < end && isSpace(typed.charAt(start))) {
            start++;
        }
        while (end > start && isSpace(typed.charAt(end - 1))) {
            end--;
        }
        return typed.substring(start, end);
    }

    /** {@link String#strip} would leave the no-break spaces that a page's text can have. */
    private static boolean isSpace(char character) {
        return Character.isWhitespace(character) || Character.isSpaceChar(character);
    }
}
