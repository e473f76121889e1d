package io.memoryledger.projections.recall;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/**
 * What a model was trained to find before each text, such as {@code "query: "}.
 *
 * @param query null leaves it to the model's own files
 * @param document likewise
 */
public record Prefixes(@Nullable String query, @Nullable String document) {
    public static final Prefixes UNSET = new Prefixes(null, null);

    public String ofQuery() {
        return requireNonNullElse(query, "");
    }

    public String ofDocument() {
        return requireNonNullElse(document, "");
    }
}
