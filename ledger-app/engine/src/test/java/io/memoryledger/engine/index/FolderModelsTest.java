package io.memoryledger.engine.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.memoryledger.embeddings.BundledEmbedder;
import io.memoryledger.embeddings.FolderEmbedder;
import io.memoryledger.embeddings.FolderReranker;
import io.memoryledger.projections.recall.Prefixes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

class FolderModelsTest extends RecallTestBase {
    private static final String NEEDS_MODELS = "give -Dledger.models a folder that .ci/models has filled";
    private static final Path MODELS = Path.of(System.getProperty("ledger.models", ""));
    private static final List<String> TEXT = List.of("Ana keeps bees on the roof of her house");

    @TempDir
    Path folder;

    @Test
    @EnabledIfSystemProperty(named = "ledger.models", matches = ".+", disabledReason = NEEDS_MODELS)
    void aMultilingualModelFindsAcrossLanguagesAndLeavesOutTheUnrelated() throws IOException {
        start(withWords()
                .withEmbeddings(
                        EmbeddingSource.of(new FolderEmbedder(MODELS.resolve("multilingual"), Prefixes.UNSET))));
        String cat = write("Tem um gato");
        String nurse = write("Працює медсестрою в лікарні");
        write("毎朝電車で通勤している");
        awaitIndex();

        assertThat(recall("does he have a cat?")).containsExactly(cat);
        assertThat(recall("¿trabaja en un hospital?")).startsWith(nurse);
        assertThat(recall("Qual é a taxa de juro do empréstimo?")).isEmpty();
    }

    @Test
    @EnabledIfSystemProperty(named = "ledger.models", matches = ".+", disabledReason = NEEDS_MODELS)
    void aRerankerLiftsTheAnswerOverTextsThatOnlyRepeatTheQuestionsWords() throws IOException {
        String question = "how many people live in Oslo?";
        start(withWords());
        String answer = write("Oslo has about 700,000 inhabitants.");
        write("Many people fish in rivers.");
        write("People ask how bees live.");
        write("Likes live music with many people.");
        int before = recall(question).indexOf(answer);

        start(withWords()
                .withEmbeddings(EmbeddingSource.OFF.rerankedBy(new FolderReranker(MODELS.resolve("reranker")))));

        assertThat(recall(question).indexOf(answer)).isNotNegative().isLessThan(before);
        assertThatThrownBy(() -> new FolderEmbedder(MODELS.resolve("reranker"), Prefixes.UNSET))
                .hasMessageContaining("--reranker");
    }

    @Test
    void aFoldersOwnPoolingPrefixesAndLengthAreUsed() throws IOException {
        copyTheBundledModel();
        FolderEmbedder plain = new FolderEmbedder(folder, Prefixes.UNSET);
        assertThat(plain.embed(TEXT).get(0))
                .isEqualTo(new BundledEmbedder().embed(TEXT).get(0));

        save("config_sentence_transformers.json", "\uFEFF{'prompts':{'query':'find: ','passage':'note: '}}");
        save("sentence_bert_config.json", "{'max_seq_length':7}");
        FolderEmbedder configured = new FolderEmbedder(folder, Prefixes.UNSET);
        assertThat(configured.embed(TEXT).get(0))
                .isEqualTo(plain.embed(List.of("note: Ana keeps bees")).get(0));
        assertThat(configured.embedQueries(TEXT).get(0))
                .isEqualTo(plain.embed(List.of("find: Ana keeps bees")).get(0));

        Files.delete(folder.resolve("sentence_bert_config.json"));
        FolderEmbedder wholeText = new FolderEmbedder(folder, Prefixes.UNSET);
        save("1_Pooling/config.json", "{'pooling_mode_cls_token':true,'pooling_mode_mean_tokens':false}");
        FolderEmbedder firstToken = new FolderEmbedder(folder, Prefixes.UNSET);
        assertThat(firstToken.embed(TEXT).get(0))
                .isNotEqualTo(wholeText.embed(TEXT).get(0));
        assertThat(List.of(plain.model(), configured.model(), wholeText.model(), firstToken.model()))
                .doesNotHaveDuplicates();
        assertThat(firstToken.relatedCosine())
                .as("first tokens are more alike")
                .isGreaterThan(plain.relatedCosine() + 0.1f);
    }

    @Test
    void aFolderWithNoSuchModelIsRefusedWithTheCause() throws IOException {
        assertThatThrownBy(() -> new FolderReranker(folder)).hasMessageContaining("model.onnx");
        copyTheBundledModel();
        assertThatThrownBy(() -> new FolderReranker(folder)).hasMessageContaining("no cross-encoder");
        save("modules.json", "[{'type':'sentence_transformers.models.Dense'}]");
        assertThatThrownBy(() -> new FolderEmbedder(folder, Prefixes.UNSET)).hasMessageContaining("Dense");
        save("model.onnx", "version https://git-lfs.invalid/spec/v1");
        assertThatThrownBy(() -> new FolderEmbedder(folder, Prefixes.UNSET)).hasMessageContaining("does not load");
    }

    private void copyTheBundledModel() throws IOException {
        for (var file : Map.of("model.onnx", ".onnx", "tokenizer.json", "-tokenizer.json")
                .entrySet()) {
            try (InputStream in = BundledEmbedder.class.getResourceAsStream("/all-minilm-l6-v2-q" + file.getValue())) {
                Files.copy(in, folder.resolve(file.getKey()));
            }
        }
    }

    private void save(String name, String json) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), json.replace('\'', '"'));
    }
}
