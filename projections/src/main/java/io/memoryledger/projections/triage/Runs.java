package io.memoryledger.projections.triage;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/** Finds runs of one class of characters, several times as fast as a pattern that is tried at each place. */
final class Runs {
    private Runs() {}

    /** Each whole run that is at least this long. */
    static List<String> of(IntPredicate member, int shortest, String text) {
        List<String> runs = new ArrayList<>();
        int start = 0;
        for (int at = 0, next; at <= text.length(); at += Character.charCount(next)) {
            next = at < text.length() ? text.codePointAt(at) : 0;
            if (at == text.length() || !member.test(next)) {
                if (at - start >= shortest) {
                    runs.add(text.substring(start, at));
                }
                start = at + Character.charCount(next);
            }
        }
        return runs;
    }
}
