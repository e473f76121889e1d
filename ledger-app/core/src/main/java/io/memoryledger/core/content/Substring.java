package io.memoryledger.core.content;

/** A text to look for, by Knuth, Morris and Pratt. {@link String#contains} can take the product of the two lengths. */
public final class Substring {
    /** Up to this length the product is harmless, and the JDK's search is faster. */
    private static final int SHORT = 32;

    private final String wanted;

    /** For each length matched, the longest shorter match that ends at the same place. */
    private final int[] fallback;

    public Substring(String wanted) {
        this.wanted = wanted;
        fallback = new int[wanted.length() + 1];
        for (int i = 1; i < wanted.length(); i++) {
            fallback[i + 1] = advance(fallback[i], wanted.charAt(i));
        }
    }

    public boolean isIn(String text) {
        if (wanted.length() <= SHORT) {
            return text.contains(wanted);
        }
        int matched = 0;
        for (int i = 0; i < text.length() && matched < wanted.length(); i++) {
            matched = advance(matched, text.charAt(i));
        }
        return matched == wanted.length();
    }

    private int advance(int matched, char next) {
        int length = matched;
        while (length > 0 && wanted.charAt(length) != next) {
            length = fallback[length];
        }
        return wanted.charAt(length) == next ? length + 1 : 0;
    }
}
