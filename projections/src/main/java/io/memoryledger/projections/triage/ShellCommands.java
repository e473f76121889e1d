package io.memoryledger.projections.triage;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds what looks like a command for a shell or a database. */
final class ShellCommands {
    /** These are also words or names, so they count only before an option, a path or a URL. */
    private static final String BEFORE_AN_OPTION =
            "curl|wget|chmod|chown|rm|ssh|scp|nc|bash|sh|zsh|powershell|pwsh|python3?|node|perl|dd|crontab";

    private static final String BEFORE_ANYTHING =
            "sudo|kubectl|npx|(?:pip3?|npm|apt|apt-get|brew|gem|cargo) install|git (?:clone|push|config|remote)|docker (?:run|pull|exec)|(?:drop|truncate) table";

    private static final Pattern COMMAND = Pattern.compile("(?<![\\w-])(?:(?:" + BEFORE_AN_OPTION
            + ") (?:[-+]{1,2}\\w|[~./$]|https?:|\\d{3} )\\S*+|(?:" + BEFORE_ANYTHING
            + ") \\S++|\\| ?(?:ba|z)?sh\\b)");

    /** The pattern is slow, and a text that it matches has one of these. */
    private static final Set<String> WORDS = Set.copyOf(wordsOf(BEFORE_AN_OPTION + "|" + BEFORE_ANYTHING));

    private ShellCommands() {}

    static Stream<String> in(String normalised) {
        return Collections.disjoint(WORDS, wordsOf(normalised))
                ? Stream.empty()
                : Encodings.matches(COMMAND, normalised);
    }

    private static List<String> wordsOf(String text) {
        return Runs.of(each -> each >= 'a' && each <= 'z', 2, text);
    }
}
