package io.memoryledger.core.policy;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Rewrites an ECMA-262 pattern, in Unicode mode, as a Java one that matches the same strings. Java's engine is used
 * because its work can be metered. Unlike Unicode mode, it lets any punctuation be escaped.
 */
final class EcmaPattern {
    private static final Pattern QUANTIFIER = Pattern.compile("(?:[*+?]|\\{\\d+(?:,\\d*)?})\\??");
    private static final Pattern GROUP =
            Pattern.compile("\\((?:\\?(?:([:=!]|<[=!])|<([\\p{L}_$][\\p{L}\\p{N}_$]*)>)|(?!\\?))");
    private static final Pattern BACKREFERENCE = Pattern.compile("\\\\(?:([1-9]\\d{0,8})|k<([^>]+)>)");
    private static final String AT_BOUNDARY = "(?:(?<=\\w)(?!\\w)|(?<!\\w)(?=\\w))";
    private static final Map<String, String> UNREPEATABLE =
            Map.of("|", "|", "^", "\\A", "$", "\\z", "\\b", AT_BOUNDARY, "\\B", "(?!" + AT_BOUNDARY + ")");

    /** On the stack of open groups, beside the numbers of those that capture. */
    private static final int PLAIN = 0;

    private static final int LOOKAROUND = -1;

    private final PatternText text;
    private final StringBuilder java = new StringBuilder();
    private final Deque<Integer> open = new ArrayDeque<>();
    private final Set<Integer> closed = new HashSet<>();
    private final Map<String, Integer> named = new HashMap<>();
    private final Set<String> referredAhead = new HashSet<>();
    private final boolean captures;
    private int groups;

    private EcmaPattern(String source) {
        text = new PatternText(source);
        captures = BACKREFERENCE.matcher(source).find();
    }

    /** Throws {@link IllegalArgumentException} for what is not ECMA-262, or has no equal in Java. */
    static Pattern compile(String source) {
        return Pattern.compile(new EcmaPattern(source).translate());
    }

    private String translate() {
        while (text.hasMore()) {
            boolean repeatable = term();
            Matcher quantifier = repeatable ? text.take(QUANTIFIER) : null;
            if (quantifier != null) {
                java.append(quantifier.group());
            }
        }
        if (!open.isEmpty()) {
            throw text.error("a group is not closed");
        }
        if (!named.keySet().containsAll(referredAhead)) {
            throw text.error("a backreference names no group");
        }
        return java.toString();
    }

    /** Answers whether a quantifier may follow. */
    private boolean term() {
        Matcher group = text.take(GROUP);
        if (group != null) {
            openGroup(group);
            return false;
        }
        Matcher reference = text.take(BACKREFERENCE);
        if (reference != null) {
            referTo(reference.group(reference.group(1) == null ? 2 : 1));
            return true;
        }
        if (text.take(")")) {
            return closeGroup();
        }
        for (Map.Entry<String, String> mark : UNREPEATABLE.entrySet()) {
            if (text.take(mark.getKey())) {
                java.append(mark.getValue());
                return false;
            }
        }
        java.append(EcmaCharacters.next(text));
        return true;
    }

    private void openGroup(Matcher group) {
        String kind = group.group(1);
        if (kind != null) {
            open.push(kind.equals(":") ? PLAIN : LOOKAROUND);
            java.append(group.group());
            return;
        }
        open.push(++groups);
        named.put(Integer.toString(groups), groups);
        if (group.group(2) != null && named.put(group.group(2), groups) != null) {
            throw text.error("two groups have one name");
        }
        java.append(captures ? "(?<text" + groups + ">(?:" : "(?:");
    }

    private boolean closeGroup() {
        if (open.isEmpty()) {
            throw text.error("no group is open");
        }
        int group = open.pop();
        closed.add(group);
        java.append(captures && group > 0 ? ")(?<set" + group + ">))" : ")");
        return group != LOOKAROUND;
    }

    /** A group that has captured nothing matches the empty string, where Java's would fail. */
    private void referTo(String name) {
        Integer group = named.get(name);
        if (group != null && closed.contains(group)) {
            java.append("(?:\\k<text" + group + ">|(?!\\k<set" + group + ">))");
        } else {
            referredAhead.add(name);
            java.append("(?:)");
        }
    }
}
