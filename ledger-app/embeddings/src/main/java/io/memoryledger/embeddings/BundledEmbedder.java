package io.memoryledger.embeddings;

import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import io.memoryledger.projections.recall.Embedder;
import io.memoryledger.projections.recall.TextPrefix;
import java.io.IOException;
import java.io.InputStream;
import java.lang.Character.UnicodeScript;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The all-MiniLM-L6-v2 model from the jar, run in this process. It drives ONNX Runtime itself because the
 * LangChain4j wrapper around the same files offers no way to limit threads or to switch telemetry off.
 */
public final class BundledEmbedder implements Embedder {
    static final String MODEL = "all-MiniLM-L6-v2-q";

    /** The length that the model was trained on. The rest of a longer text is found by its words. */
    private static final int MAX_TOKENS = 128;

    /** More than those tokens cover, so that a long text costs no more to tokenize than a short one. */
    private static final int MAX_CHARACTERS = 2048;

    static {
        // Unless these are set before it loads, the tokenizer calls a cloud metadata address and downloads GPU builds.
        System.setProperty("OPT_OUT_TRACKING", "true");
        System.setProperty("ai.djl.offline", "true");
        System.setProperty("RUST_FLAVOR", "cpu");
    }

    private static final class Loaded {
        // One copy serves the process, and is loaded by the first text rather than at start-up.
        static final Model INSTANCE = Model.load();
    }

    @Override
    public String model() {
        return MODEL;
    }

    @Override
    public List<float[]> embed(List<String> texts) {
        try {
            // One at a time: the model is quantised for each run, so in a batch a vector would depend on the others.
            return texts.stream()
                    .map(text -> TextPrefix.head(text, MAX_CHARACTERS))
                    .map(text -> isMostlyLatin(text) ? Loaded.INSTANCE.embed(text) : new float[0])
                    .toList();
        } catch (LinkageError e) {
            throw new IllegalStateException(
                    "the bundled model's native library does not load: " + Objects.requireNonNullElse(e.getCause(), e),
                    e);
        }
    }

    /** The model knows English. In other scripts it finds all texts alike, which is worse than no opinion. */
    private static boolean isMostlyLatin(String text) {
        return text.codePoints()
                        .filter(Character::isLetter)
                        .map(letter -> UnicodeScript.of(letter) == UnicodeScript.LATIN ? 1 : -1)
                        .sum()
                > 0;
    }

    private record Model(OrtEnvironment runtime, OrtSession session, HuggingFaceTokenizer tokenizer) {
        static Model load() {
            OrtEnvironment runtime = NativeRuntime.open();
            try (OrtSession.SessionOptions options = new OrtSession.SessionOptions();
                    InputStream weights = resource("/all-minilm-l6-v2-q.onnx");
                    InputStream vocabulary = resource("/all-minilm-l6-v2-q-tokenizer.json")) {
                runtime.setTelemetry(false);
                // The caller's thread does the work, so the backlog never takes more than one core from requests.
                options.setIntraOpNumThreads(1);
                Map<String, String> lengths =
                        Map.of("padding", "false", "truncation", "true", "maxLength", String.valueOf(MAX_TOKENS));
                return new Model(
                        runtime,
                        runtime.createSession(weights.readAllBytes(), options),
                        HuggingFaceTokenizer.newInstance(vocabulary, lengths));
            } catch (IOException | OrtException e) {
                throw new IllegalStateException("the bundled model does not load", e);
            }
        }

        private static InputStream resource(String name) {
            return Objects.requireNonNull(BundledEmbedder.class.getResourceAsStream(name), name);
        }

        float[] embed(String text) {
            long[] ids = tokenizer.encode(text, true, false).getIds();
            long[] ones = new long[ids.length];
            Arrays.fill(ones, 1);
            try (OnnxTensor tokens = row(ids);
                    OnnxTensor mask = row(ones);
                    OnnxTensor types = row(new long[ids.length]);
                    OrtSession.Result result =
                            session.run(Map.of("input_ids", tokens, "attention_mask", mask, "token_type_ids", types))) {
                return mean(((OnnxTensor) result.get(0)).getFloatBuffer(), ids.length);
            } catch (OrtException e) {
                throw new IllegalStateException("the bundled model failed", e);
            }
        }

        private OnnxTensor row(long[] values) throws OrtException {
            return OnnxTensor.createTensor(runtime, new long[][] {values});
        }

        private static float[] mean(FloatBuffer tokenVectors, int tokens) {
            float[] mean = new float[tokenVectors.remaining() / tokens];
            while (tokenVectors.hasRemaining()) {
                for (int i = 0; i < mean.length; i++) {
                    mean[i] += tokenVectors.get() / tokens;
                }
            }
            return mean;
        }
    }
}
