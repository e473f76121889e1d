package io.memoryledger.embeddings;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.Json;
import io.memoryledger.api.proof.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** A model's files, as the Hugging Face hub lays them out. */
record ModelFolder(Path folder) {
    private static final List<String> WEIGHTS = List.of("onnx/model.onnx", "model.onnx");
    private static final int USUAL_TOKENS = 512;

    /** Attention costs the square of the length. */
    private static final int MOST_TOKENS = 8_192;

    /** A missing node if there is no such file. */
    JsonNode json(String name) throws IOException {
        Path file = folder.resolve(name);
        try {
            return Files.exists(file) ? Json.STRICT.readTree(Files.readAllBytes(file)) : MissingNode.getInstance();
        } catch (JacksonException e) {
            throw new IOException("its " + name + " is not JSON: " + Json.causeOf(e), e);
        }
    }

    int maxTokens() throws IOException {
        double stated = json("sentence_bert_config.json")
                .path("max_seq_length")
                .asDouble(json("tokenizer_config.json").path("model_max_length").asDouble(USUAL_TOKENS));
        // A tokenizer with no limit states a huge one.
        double length = stated > 1e9 ? USUAL_TOKENS : Math.min(stated, MOST_TOKENS);
        return (int) Math.min(
                length, json("config.json").path("max_position_embeddings").asDouble(length));
    }

    OnnxModel open() throws IOException {
        String weights = weights().toString();
        try (InputStream vocabulary = Files.newInputStream(tokenizer())) {
            return new OnnxModel(
                    (runtime, options) -> runtime.createSession(weights, options), vocabulary, maxTokens());
        }
    }

    /** Changes with the weights, the tokenizer and these settings, and not with the folder's name. */
    String digest(Object settings) throws IOException {
        MessageDigest digest = Sha256.newDigest();
        digest.update(settings.toString().getBytes(UTF_8));
        for (Path file : List.of(weights(), Path.of(weights() + "_data"), tokenizer())) {
            if (Files.exists(file)) {
                try (InputStream in = new DigestInputStream(Files.newInputStream(file), digest)) {
                    in.transferTo(OutputStream.nullOutputStream());
                }
            }
        }
        return HexFormat.of().formatHex(digest.digest(), 0, 12);
    }

    private Path weights() throws IOException {
        if (!Files.isDirectory(folder)) {
            throw new IOException("it is not a folder");
        }
        return WEIGHTS.stream()
                .map(folder::resolve)
                .filter(Files::isRegularFile)
                .findFirst()
                .orElseThrow(() -> new IOException("it has neither " + String.join(" nor ", WEIGHTS)));
    }

    private Path tokenizer() throws IOException {
        Path file = folder.resolve("tokenizer.json");
        if (!Files.isRegularFile(file)) {
            throw new IOException("it has no tokenizer.json");
        }
        return file;
    }
}
