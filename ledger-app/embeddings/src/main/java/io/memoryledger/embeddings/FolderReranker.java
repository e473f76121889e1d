package io.memoryledger.embeddings;

import io.memoryledger.projections.recall.Reranker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A cross-encoder in ONNX. */
public final class FolderReranker implements Reranker {
    private static final String OUTPUT = "logits";

    private final OnnxModel model;

    /** @throws IOException if the folder holds no such model; its message completes "the model does not load, as ..." */
    public FolderReranker(Path folder) throws IOException {
        model = new ModelFolder(folder).open();
        float[][] sample = model.run(model.encode("a", "b"), OUTPUT);
        if (sample.length != 1 || sample[0].length != 1) {
            throw new IOException("it is no cross-encoder, which gives one score for a query and a text");
        }
    }

    @Override
    public List<Float> scores(String query, List<String> texts) {
        return texts.stream()
                .map(text -> model.run(model.encode(query, text), OUTPUT)[0][0])
                .toList();
    }
}
