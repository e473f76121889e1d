package io.memoryledger.projections.recall;

/** Cuts texts to the length that a model takes. */
public final class TextPrefix {
    private TextPrefix() {}

    /** The start of a text, never cut inside a surrogate pair. */
    public static String head(String text, int characters) {
        if (text.length() <= characters) {
            return text;
        }
        return text.substring(0, Character.isHighSurrogate(text.charAt(characters - 1)) ? characters - 1 : characters);
    }
}
