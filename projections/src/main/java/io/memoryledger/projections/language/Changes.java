package io.memoryledger.projections.language;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Words that say that something has changed. They are not stemmed: "moved" is one, and the "move" of a plan is not. */
public final class Changes {
    private static final Set<String> WORDS = WordFile.words(Changes.class, "change-words.txt").stream()
            .map(Tokens::fold)
            .collect(Collectors.toUnmodifiableSet());

    private Changes() {}

    /** Takes a text's {@link Tokens}. */
    public static boolean areToldBy(List<String> tokens) {
        return tokens.stream().anyMatch(WORDS::contains);
    }
}
