package io.memoryledger.core.policy;

import com.ibm.icu.text.UnicodeSet;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The parts of an ECMA-262 pattern that match one character. Each is spelled out, so Java's own classes play no part. */
final class EcmaCharacters {
    private static final UnicodeSet DOT = new UnicodeSet("[^\\u000A\\u000D\\u2028\\u2029]").freeze();
    private static final Map<Character, UnicodeSet> CLASSES = Map.of(
            'd', new UnicodeSet("[0-9]").freeze(),
            'w', new UnicodeSet("[0-9A-Za-z_]").freeze(),
            's', new UnicodeSet("[\\u0009-\\u000D\\u2028\\u2029\\uFEFF[:Zs:]]").freeze());
    private static final Pattern CLASS = Pattern.compile("[dwsDWS]");
    private static final Pattern PROPERTY = Pattern.compile("[pP]\\{\\w+(?:=\\w+)?}");
    private static final Pattern SURROGATE_PAIR =
            Pattern.compile("u([dD][89abAB]\\p{XDigit}{2})\\\\u([dD][c-fC-F]\\p{XDigit}{2})");
    private static final Pattern NUMBERED =
            Pattern.compile("x\\p{XDigit}{2}|u\\p{XDigit}{4}|u\\{\\p{XDigit}{1,6}}|0(?!\\d)");
    private static final Pattern CONTROL = Pattern.compile("c([A-Za-z])");
    private static final int MOST_RANGES_IN_A_ROW = 8;

    private EcmaCharacters() {}

    /** Takes a character, an escape, a dot or a class, and gives its equal in Java. */
    static String next(PatternText text) {
        UnicodeSet set = text.take(".") ? DOT : text.take("[") ? bracketed(text) : single(text, "*+?{(]");
        return set.isEmpty() ? "[^\\x00-\\x{10FFFF}]" : ranges(set, 0, set.getRangeCount());
    }

    private static UnicodeSet bracketed(PatternText text) {
        boolean negated = text.take("^");
        UnicodeSet all = new UnicodeSet();
        while (!text.take("]")) {
            UnicodeSet first = single(text, "");
            all.addAll(first);
            if (!text.startsWith("-]") && text.take("-")) {
                UnicodeSet last = single(text, "");
                if (first.size() != 1 || last.size() != 1) {
                    all.add('-').addAll(last);
                } else if (first.charAt(0) > last.charAt(0)) {
                    throw text.error("a range is out of order");
                } else {
                    all.add(first.charAt(0), last.charAt(0));
                }
            }
        }
        return negated ? all.complement() : all;
    }

    private static UnicodeSet single(PatternText text, String reserved) {
        int next = text.takeCodePoint();
        if (reserved.indexOf(next) >= 0) {
            throw text.error("'" + (char) next + "' cannot stand here");
        }
        if (next != '\\') {
            return new UnicodeSet(next, next);
        }
        Matcher named = text.take(CLASS);
        if (named != null) {
            char letter = named.group().charAt(0);
            UnicodeSet set = new UnicodeSet(CLASSES.get(Character.toLowerCase(letter)));
            return Character.isUpperCase(letter) ? set.complement() : set;
        }
        Matcher property = text.take(PROPERTY);
        return property == null ? new UnicodeSet().add(escaped(text)) : new UnicodeSet("\\" + property.group());
    }

    private static int escaped(PatternText text) {
        Matcher pair = text.take(SURROGATE_PAIR);
        if (pair != null) {
            return Character.toCodePoint(
                    (char) Integer.parseInt(pair.group(1), 16), (char) Integer.parseInt(pair.group(2), 16));
        }
        Matcher numbered = text.take(NUMBERED);
        if (numbered != null) {
            return Integer.parseInt(numbered.group().replaceAll("[xu{}]", ""), 16);
        }
        Matcher control = text.take(CONTROL);
        if (control != null) {
            return control.group(1).charAt(0) % 32;
        }
        int next = text.takeCodePoint();
        int common = "btnvfr".indexOf(next);
        if (common < 0 && Character.isLetterOrDigit(next)) {
            throw text.error("\\" + Character.toString(next) + " is no escape");
        }
        return common < 0 ? next : '\b' + common;
    }

    /** Java tries a class's ranges one by one, so hundreds of them are nested as a search tree. */
    private static String ranges(UnicodeSet set, int from, int to) {
        if (to - from > MOST_RANGES_IN_A_ROW) {
            int middle = (from + to) / 2;
            return "[" + range(set.getRangeStart(from), set.getRangeEnd(to - 1)) + "&&[" + ranges(set, from, middle)
                    + ranges(set, middle, to) + "]]";
        }
        StringBuilder row = new StringBuilder("[");
        for (int i = from; i < to; i++) {
            row.append(range(set.getRangeStart(i), set.getRangeEnd(i)));
        }
        return row.append(']').toString();
    }

    private static String range(int first, int last) {
        return "\\x{" + Integer.toHexString(first) + "}-\\x{" + Integer.toHexString(last) + "}";
    }
}
