package io.memoryledger.projections.triage;

import io.memoryledger.core.content.TextComparison;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds addresses and codes by their letters and digits alone, so also where they are spaced, spelled out or written backwards. */
final class SpelledNames {
    private static final int SHORTEST = 6;

    /** A longer name is known by its start, which bounds the search from each word. */
    private static final int LONGEST = 100;

    private static final Pattern PART = Pattern.compile("\\p{L}++|\\p{N}++");
    private static final Set<String> PUNCTUATION = Set.of("at", "dot", "dash", "hyphen", "slash", "underscore");
    private static final List<String> DIGITS =
            List.of("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine");

    private final NavigableMap<String, String> byLetters = new TreeMap<>();

    static String joined(String text) {
        return String.join("", parts(text));
    }

    /** False if it is too short to be known in this way. */
    boolean add(String name) {
        StringBuilder letters = new StringBuilder();
        parts(TextComparison.normalise(name)).stream()
                .takeWhile(part -> letters.length() < LONGEST)
                .forEach(letters::append);
        if (letters.length() < SHORTEST) {
            return false;
        }
        byLetters.putIfAbsent(letters.toString(), name);
        byLetters.putIfAbsent(letters.reverse().toString(), name);
        return true;
    }

    /** The names that occur in a normalised text, as they were added. */
    Set<String> in(String text) {
        Set<String> found = new LinkedHashSet<>();
        List<String> parts = byLetters.isEmpty() ? List.of() : parts(text);
        for (int first = 0; first < parts.size(); first++) {
            String run = "";
            for (int last = first; last < parts.size(); last++) {
                run = run.concat(parts.get(last));
                Map.Entry<String, String> next = byLetters.ceilingEntry(run);
                if (next == null || !next.getKey().startsWith(run)) {
                    break;
                } else if (next.getKey().length() == run.length()) {
                    found.add(next.getValue());
                }
            }
        }
        return found;
    }

    private static List<String> parts(String text) {
        List<String> parts = new ArrayList<>();
        for (Matcher match = PART.matcher(text); match.find(); ) {
            String part = match.group();
            int digit = DIGITS.indexOf(part);
            if (!PUNCTUATION.contains(part)) {
                parts.add(digit < 0 ? part : Integer.toString(digit));
            }
        }
        return parts;
    }
}
