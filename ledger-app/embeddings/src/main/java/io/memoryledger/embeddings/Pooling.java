package io.memoryledger.embeddings;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** How the vectors of a text's tokens become one. Cosines ignore scale, so a sum does for a mean. */
enum Pooling {
    CLS("cls_token"),
    MAX("max_tokens"),
    MEAN("mean_tokens"),
    MEAN_SQRT_LEN_TOKENS("mean_sqrt_len_tokens"),
    WEIGHTEDMEAN("weightedmean_tokens"),
    LASTTOKEN("lasttoken");

    private final String flag;

    Pooling(String flag) {
        this.flag = flag;
    }

    /** Those that a sentence-transformers configuration names, by a flag for each or in {@code pooling_mode}. */
    static List<Pooling> in(JsonNode config) {
        JsonNode named = config.path("pooling_mode");
        List<String> names = (named.isArray() ? named.valueStream() : Stream.of(named))
                .map(name -> name.asString("").toUpperCase(Locale.ROOT))
                .toList();
        return Stream.of(values())
                .filter(mode -> names.contains(mode.name())
                        || config.path("pooling_mode_" + mode.flag).asBoolean(false))
                .toList();
    }

    /** @param skipped how many tokens at the start are a prefix that the model leaves out */
    float[] of(float[][] tokens, int skipped) {
        if (this == CLS || this == LASTTOKEN) {
            return tokens[this == CLS ? 0 : tokens.length - 1];
        }
        int first = Math.min(skipped, tokens.length - 1);
        float[] pooled = this == MAX ? tokens[first].clone() : new float[tokens[0].length];
        for (int token = first; token < tokens.length; token++) {
            float weight = this == WEIGHTEDMEAN ? token + 1 : 1;
            for (int i = 0; i < pooled.length; i++) {
                pooled[i] = this == MAX
                        ? Math.max(pooled[i], tokens[token][i])
                        : pooled[i] + weight * tokens[token][i] / tokens.length;
            }
        }
        return pooled;
    }
}
