package io.memoryledger.core.policy;

import com.networknt.schema.regex.RegularExpression;
import com.networknt.schema.regex.RegularExpressions;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Patterns that give up. Even {@code [a-z]+@} is quadratic in a value that a model chose, and while a schema is being
 * evaluated the tenant's other commands wait, a quarantine among them. Reads are counted, not time, so that the same
 * value always gets the same answer.
 */
final class BoundedPatterns {
    private static final int MOST_READS = 50_000_000;

    /** The validator passes no context to a pattern. */
    private static final ThreadLocal<Budget> BUDGET = ThreadLocal.withInitial(Budget::new);

    private BoundedPatterns() {}

    /** Runs an evaluation in which all patterns share one budget. It throws once that is spent. */
    static <T> T within(Supplier<T> evaluation) {
        try {
            return evaluation.get();
        } finally {
            BUDGET.remove();
        }
    }

    static RegularExpression compile(String regex) {
        Pattern pattern = patternOf(regex);
        return value -> find(pattern, value);
    }

    static boolean find(Pattern pattern, String value) {
        return pattern.matcher(new Metered(value, BUDGET.get())).find();
    }

    /** For work on a value that cannot be metered as it goes. */
    static void spend(long reads) {
        BUDGET.get().spend(reads);
    }

    /** A new policy cannot have Java's own syntax, but a stored one may, and must go on working. */
    private static Pattern patternOf(String regex) {
        try {
            return EcmaPattern.compile(regex);
        } catch (IllegalArgumentException notEcma) {
            return Pattern.compile(RegularExpressions.replaceLongformCharacterProperties(
                    RegularExpressions.replaceDollarAnchors(regex)));
        }
    }

    private static final class Budget {
        private long reads;

        void spend(long more) {
            reads += more;
            if (reads > MOST_READS) {
                throw new IllegalStateException("its patterns take too many steps");
            }
        }
    }

    private record Metered(String text, Budget budget) implements CharSequence {
        @Override
        public char charAt(int index) {
            budget.spend(1);
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
