package io.memoryledger.embeddings;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.projections.recall.Calibration;
import io.memoryledger.projections.recall.Embedder;
import io.memoryledger.projections.recall.Prefixes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** A sentence-transformers model in ONNX, with the pooling, prefixes and length that its own files give. */
public final class FolderEmbedder implements Embedder {
    private static final String POOLED_OUTPUT = "sentence_embedding";
    private static final Set<String> KNOWN_STEPS = Set.of("Transformer", "Pooling", "Normalize");

    private final OnnxModel model;
    private final String name;
    private final String queryPrefix;
    private final String documentPrefix;
    private final Pooling pooling;
    private final boolean poolsPrefix;
    private final boolean lowerCase;
    private final float relatedCosine;

    /** @throws IOException if the folder holds no such model; its message completes "the model does not load, as ..." */
    public FolderEmbedder(Path path, Prefixes prefixes) throws IOException {
        ModelFolder folder = new ModelFolder(path);
        model = folder.open();
        if (model.hasOutput("logits")) {
            throw new IOException("it scores texts and does not embed them. Give a reranker as --reranker");
        }
        JsonNode poolingConfig = poolingConfig(folder, model.hasOutput(POOLED_OUTPUT));
        List<Pooling> modes = poolingConfig.isMissingNode() ? List.of(Pooling.MEAN) : Pooling.in(poolingConfig);
        if (modes.size() != 1) {
            throw new IOException("its pooling must have exactly one known mode");
        }
        pooling = modes.get(0);
        poolsPrefix = poolingConfig.path("include_prompt").asBoolean(true);
        lowerCase =
                folder.json("sentence_bert_config.json").path("do_lower_case").asBoolean(false);
        JsonNode config = folder.json("config_sentence_transformers.json");
        queryPrefix = requireNonNullElse(prefixes.query(), prompt(config, "query"));
        documentPrefix = requireNonNullElse(prefixes.document(), prompt(config, "document", "passage", "corpus"));
        name = "folder-" + folder.digest(List.of(pooling, poolsPrefix, lowerCase, folder.maxTokens(), documentPrefix));
        relatedCosine = Calibration.relatedCosine(this);
    }

    @Override
    public String model() {
        return name;
    }

    @Override
    public List<float[]> embed(List<String> texts) {
        return texts.stream().map(text -> embed(documentPrefix, text)).toList();
    }

    @Override
    public List<float[]> embedQueries(List<String> texts) {
        return texts.stream().map(text -> embed(queryPrefix, text)).toList();
    }

    @Override
    public float relatedCosine() {
        return relatedCosine;
    }

    private float[] embed(String prefix, String text) {
        String input = lowerCase ? (prefix + text).toLowerCase(Locale.ROOT) : prefix + text;
        // The prefix's own tokens end with a separator, which the whole text has only at its end.
        int skipped = poolsPrefix || prefix.isEmpty() ? 0 : model.encode(prefix).getIds().length - 1;
        return pooling.of(model.run(model.encode(input), POOLED_OUTPUT), skipped);
    }

    private static JsonNode poolingConfig(ModelFolder folder, boolean pooledInside) throws IOException {
        String path = "1_Pooling";
        for (JsonNode step : folder.json("modules.json")) {
            String type = step.path("type").asString("").replaceFirst(".*\\.", "");
            if (!KNOWN_STEPS.contains(type) && !pooledInside) {
                throw new IOException("it has a step " + type + " that its ONNX file lacks. Export it with the output "
                        + POOLED_OUTPUT);
            }
            path = type.equals("Pooling") ? step.path("path").asString(path) : path;
        }
        return pooledInside ? MissingNode.getInstance() : folder.json(path + "/config.json");
    }

    private static String prompt(JsonNode config, String... names) {
        return Stream.concat(Stream.of(names), config.path("default_prompt_name").stringValueOpt().stream())
                .map(name -> config.path("prompts").path(name).asString(""))
                .filter(prompt -> !prompt.isEmpty())
                .findFirst()
                .orElse("");
    }
}
