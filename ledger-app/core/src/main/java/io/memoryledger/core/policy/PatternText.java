package io.memoryledger.core.policy;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A pattern's source, read from left to right. */
final class PatternText {
    private final String source;
    private int at;

    PatternText(String source) {
        this.source = source;
    }

    boolean hasMore() {
        return at < source.length();
    }

    boolean startsWith(String next) {
        return source.startsWith(next, at);
    }

    boolean take(String next) {
        boolean found = startsWith(next);
        at += found ? next.length() : 0;
        return found;
    }

    @Nullable
    Matcher take(Pattern next) {
        Matcher found = next.matcher(source).region(at, source.length());
        if (!found.lookingAt()) {
            return null;
        }
        at = found.end();
        return found;
    }

    int takeCodePoint() {
        if (!hasMore()) {
            throw error("it ends too soon");
        }
        int next = source.codePointAt(at);
        at += Character.charCount(next);
        return next;
    }

    IllegalArgumentException error(String cause) {
        return new IllegalArgumentException(cause + ", at character " + at);
    }
}
