package io.memoryledger.embeddings;

import io.memoryledger.projections.language.Language;
import io.memoryledger.projections.recall.Embedder;
import io.memoryledger.projections.recall.TextPrefix;
import java.io.IOException;
import java.io.InputStream;
import java.lang.Character.UnicodeScript;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.util.VectorUtil;

/**
 * The all-MiniLM-L6-v2 model from the jar, run in this process. It drives ONNX Runtime itself because the
 * LangChain4j wrapper around the same files offers no way to limit threads or to switch telemetry off.
 */
public final class BundledEmbedder implements Embedder {
    static final String MODEL = "all-MiniLM-L6-v2-q";

    /** The length that the model was trained on. */
    private static final int MAX_TOKENS = 128;

    /** More than those tokens cover. */
    private static final int MAX_CHARACTERS = 2048;

    /** A little under the usual floor, since a query's cosines lose what it has in common with any short text. */
    private static final float RELATED_COSINE = 0.18f;

    /** Texts that are about nothing. */
    private static final List<String> FILLERS = List.of("a", "the", "it", "so", "oh", "x", "q", "z");

    private static final class Loaded {
        // One copy serves the process, and is loaded by the first text rather than at start-up.
        static final OnnxModel INSTANCE = load();

        /** The direction that short texts share, whatever they say. Its length is 1. */
        static final float[] SHORTNESS = shortness(INSTANCE);
    }

    @Override
    public String model() {
        return MODEL;
    }

    @Override
    public List<float[]> embed(List<String> texts) {
        try {
            return texts.stream()
                    .map(text -> TextPrefix.head(text, MAX_CHARACTERS))
                    .map(text -> isMostlyLatin(text) && !Language.isNotEnglish(text)
                            ? vectorOf(Loaded.INSTANCE, text)
                            : new float[0])
                    .toList();
        } catch (LinkageError e) {
            throw new IllegalStateException(
                    "the bundled model's native library does not load: " + Objects.requireNonNullElse(e.getCause(), e),
                    e);
        }
    }

    /** Without that direction, "car" is no longer close to every terse note and every id. */
    @Override
    public List<float[]> embedQueries(List<String> texts) {
        List<float[]> vectors = embed(texts);
        for (float[] vector : vectors) {
            if (vector.length > 0) {
                float shared = VectorUtil.dotProduct(vector, Loaded.SHORTNESS);
                for (int i = 0; i < vector.length; i++) {
                    vector[i] -= shared * Loaded.SHORTNESS[i];
                }
            }
        }
        return vectors;
    }

    @Override
    public float relatedCosine() {
        return RELATED_COSINE;
    }

    private static float[] shortness(OnnxModel model) {
        return VectorUtil.l2normalize(FILLERS.stream()
                .map(filler -> VectorUtil.l2normalize(vectorOf(model, filler)))
                .reduce((sum, next) -> {
                    VectorUtil.add(sum, next);
                    return sum;
                })
                .orElseThrow());
    }

    /** The model knows English. It finds all texts of another language alike, which is worse than no opinion. */
    private static boolean isMostlyLatin(String text) {
        return text.codePoints()
                        .filter(Character::isLetter)
                        .map(letter -> UnicodeScript.of(letter) == UnicodeScript.LATIN ? 1 : -1)
                        .sum()
                > 0;
    }

    private static float[] vectorOf(OnnxModel model, String text) {
        return Pooling.MEAN.of(model.run(model.encode(text), "last_hidden_state"), 0);
    }

    private static OnnxModel load() {
        try (InputStream weights = resource("/all-minilm-l6-v2-q.onnx");
                InputStream vocabulary = resource("/all-minilm-l6-v2-q-tokenizer.json")) {
            return new OnnxModel(
                    (runtime, options) -> runtime.createSession(weights.readAllBytes(), options),
                    vocabulary,
                    MAX_TOKENS);
        } catch (IOException e) {
            throw new IllegalStateException("the bundled model does not load", e);
        }
    }

    private static InputStream resource(String name) {
        return Objects.requireNonNull(BundledEmbedder.class.getResourceAsStream(name), name);
    }
}
