package io.memoryledger.server.cli;

import java.io.Console;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Keeps users' text from moving the cursor, reordering a line or hiding in it: such characters are shown as escapes. */
public final class Terminal {
    /** The two joiners are part of ordinary words and emoji. */
    private static final String UNSAFE = "[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}&&[^\\u200C\\u200D%s]]";

    /** No word or emoji has three joiners or variation selectors in a row, but a run of them can spell anything. */
    private static final String HIDDEN_RUN = "[\\u200C\\u200D\\uFE00-\\uFE0F\\x{E0100}-\\x{E01EF}]{3,}+|";

    private static final Pattern IN_A_LINE = Pattern.compile(HIDDEN_RUN + UNSAFE.formatted(""));
    private static final Pattern IN_LINES = Pattern.compile(HIDDEN_RUN + "(?!\\r\\n)" + UNSAFE.formatted("\\n\\t"));

    private Terminal() {}

    /** Whether standard output goes to a person. From Java 22 on there can be a console that is no terminal. */
    static boolean isAttached() {
        Optional<Console> console = Optional.ofNullable(System.console());
        try {
            return console.isPresent()
                    && (Runtime.version().feature() < 22
                            || (Boolean) Console.class.getMethod("isTerminal").invoke(console.get()));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Java 22 has Console.isTerminal", e);
        }
    }

    /** The text on one line. */
    public static String line(String text) {
        return IN_A_LINE.matcher(text).replaceAll(Terminal::escape);
    }

    /** The text with its line ends and tabs. JSON stays JSON, with the same value. */
    public static String lines(String text) {
        return IN_LINES.matcher(text).replaceAll(Terminal::escape);
    }

    private static String escape(MatchResult found) {
        return Matcher.quoteReplacement(found.group()
                .chars()
                .mapToObj(unit -> unit == '\n' ? "\\n" : "\\u" + HexFormat.of().toHexDigits((char) unit))
                .collect(Collectors.joining()));
    }
}
