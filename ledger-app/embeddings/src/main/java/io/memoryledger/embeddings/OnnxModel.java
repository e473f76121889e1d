package io.memoryledger.embeddings;

import ai.djl.huggingface.tokenizers.Encoding;
import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import io.memoryledger.projections.recall.TextPrefix;
import java.io.IOException;
import java.io.InputStream;
import java.nio.FloatBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;

/**
 * A transformer and its tokenizer, run in this process. It takes one text at a time: a quantised model scales each run
 * by its input, so in a batch a result would depend on the other texts.
 */
final class OnnxModel {
    private static final Set<String> INPUTS = Set.of("input_ids", "attention_mask", "token_type_ids", "position_ids");

    /** More than a token covers, so that a long text costs no more to tokenize than a short one. */
    private static final int CHARACTERS_A_TOKEN = 16;

    static {
        // Unless these are set before it loads, the tokenizer calls a cloud metadata address and downloads GPU builds.
        System.setProperty("OPT_OUT_TRACKING", "true");
        System.setProperty("ai.djl.offline", "true");
        System.setProperty("RUST_FLAVOR", "cpu");
    }

    /** Opens the weights. */
    interface Weights {
        OrtSession open(OrtEnvironment runtime, OrtSession.SessionOptions options) throws OrtException, IOException;
    }

    private final OrtEnvironment runtime = NativeRuntime.open();
    private final OrtSession session;
    private final HuggingFaceTokenizer tokenizer;
    private final int maxCharacters;

    OnnxModel(Weights weights, InputStream vocabulary, int maxTokens) throws IOException {
        try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
            runtime.setTelemetry(false);
            // The caller's thread does the work, so the backlog never takes more than one core from requests.
            options.setIntraOpNumThreads(1);
            session = weights.open(runtime, options);
        } catch (OrtException e) {
            throw new IOException("its ONNX file does not load: " + e.getMessage(), e);
        }
        if (!INPUTS.containsAll(session.getInputNames())) {
            throw new IOException(
                    "it takes the inputs " + session.getInputNames() + ", and only a text encoder is supported");
        }
        String length = String.valueOf(maxTokens);
        try {
            tokenizer = HuggingFaceTokenizer.newInstance(
                    vocabulary,
                    Map.of("padding", "false", "truncation", "true", "maxLength", length, "modelMaxLength", length));
        } catch (RuntimeException e) {
            throw new IOException("its tokenizer.json does not load: " + e.getMessage(), e);
        }
        maxCharacters = CHARACTERS_A_TOKEN * maxTokens;
    }

    boolean hasOutput(String name) {
        return session.getOutputNames().contains(name);
    }

    Encoding encode(String text) {
        return tokenizer.encode(TextPrefix.head(text, maxCharacters), true, false);
    }

    Encoding encode(String first, String second) {
        return tokenizer.encode(
                TextPrefix.head(first, maxCharacters), TextPrefix.head(second, maxCharacters), true, false);
    }

    /** The named output, or else the first, with a row for each token if it has one for each. */
    float[][] run(Encoding text, String output) {
        long[] ids = text.getIds();
        Map<String, OnnxTensor> inputs = new HashMap<>();
        try {
            for (String name : session.getInputNames()) {
                long[] row =
                        switch (name) {
                            case "input_ids" -> ids;
                            case "attention_mask" -> text.getAttentionMask();
                            case "token_type_ids" -> text.getTypeIds();
                            default -> LongStream.range(0, ids.length).toArray();
                        };
                inputs.put(name, OnnxTensor.createTensor(runtime, new long[][] {row}));
            }
            try (OrtSession.Result result = session.run(inputs)) {
                return rowsOf((OnnxTensor) result.get(output).orElseGet(() -> result.get(0)));
            }
        } catch (OrtException e) {
            throw new IllegalStateException("the model failed: " + e.getCode(), e);
        } finally {
            inputs.values().forEach(OnnxTensor::close);
        }
    }

    private static float[][] rowsOf(OnnxTensor tensor) {
        long[] shape = tensor.getInfo().getShape();
        FloatBuffer values = tensor.getFloatBuffer();
        int width = (int) shape[shape.length - 1];
        float[][] rows = new float[values.remaining() / width][width];
        for (float[] row : rows) {
            values.get(row);
        }
        return rows;
    }
}
