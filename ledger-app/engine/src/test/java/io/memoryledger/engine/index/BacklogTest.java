package io.memoryledger.engine.index;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.memoryledger.embeddings.BundledEmbedder;
import io.memoryledger.projections.recall.Embedding;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.lucene.util.IOUtils;
import org.junit.jupiter.api.Test;
import org.springframework.core.io.ClassPathResource;
import org.springframework.util.FileSystemUtils;

class BacklogTest extends RecallTestBase {
    private static final String BACKLOG = "ledger.embedding.backlog";

    @Test
    void whileAnEndpointHangsAMemoryIsFoundByItsWords() {
        CompletableFuture<Void> answer = new CompletableFuture<>();
        endpoint.beforeAnswering = answer::join;
        start(withEndpoint());

        String vegetarian = write("Is vegetarian");
        write("Drives a van");

        assertThat(recall("vegetarian")).containsExactly(vegetarian);
        assertThat(recall("diet")).isEmpty();
        assertThat(gauge(BACKLOG)).isEqualTo(2);
        answer.complete(null);
        await().until(() -> gauge(BACKLOG) == 0);
        assertThat(recall("diet")).containsExactly(vegetarian);
    }

    @Test
    void aRebuildComputesNothingAgainButAnotherModelDoes() throws IOException {
        start(withEndpoint());
        String vegetarian = write("Is vegetarian");
        awaitIndex();
        stop();
        IOUtils.rm(data.resolve("index"));

        start(withEndpoint());
        assertThat(recall("diet")).containsExactly(vegetarian);
        assertThat(endpoint.texts).containsExactly("Is vegetarian", "diet");

        start(withWords().withEmbeddings(endpoint("larger")));
        awaitIndex();
        assertThat(recall("diet")).containsExactly(vegetarian);
        assertThat(endpoint.texts).containsExactly("Is vegetarian", "diet", "Is vegetarian", "diet");
    }

    @Test
    void whileTheEndpointIsDownRecallGoesOnWithWords() {
        start(withEndpoint().withTuning(RETRY_AT_ONCE));
        String first = write("Is vegetarian");
        awaitIndex();

        endpoint.status = 503;
        String second = write("Cooks vegetarian food");

        assertThat(recall("vegetarian")).containsExactlyInAnyOrder(first, second);
        await().until(indexes()::embedderFails);
        assertThat(indexes().backlog(tenant())).isOne();
        endpoint.status = 200;
        await().until(() -> gauge(BACKLOG) == 0);
        assertThat(recall("diet")).containsExactlyInAnyOrder(first, second);
    }

    @Test
    void aTextThatWasRefusedGetsItsVectorLater() {
        endpoint.refusal = 500;
        endpoint.refused = "Is vegetarian";
        start(withEndpoint().withTuning(RETRY_AT_ONCE));
        String vegetarian = write("Is vegetarian");
        awaitIndex();
        assertThat(storedVectors()).isZero();

        endpoint.refused = "";

        await().until(() -> storedVectors() == 1);
        await().until(() -> recall("diet").equals(List.of(vegetarian)));
    }

    @Test
    void aRebuildAsksAgainForARefusalThatTheFirstReleaseStored() throws IOException {
        endpoint.refused = "Is vegetarian";
        start(withEndpoint());
        String vegetarian = write("Is vegetarian");
        awaitIndex();
        long sequence = tenant().read(
                        view -> view.state().memory(vegetarian).orElseThrow().sequence());
        indexes()
                .of(tenant())
                .vectors()
                .put(sequence, new Embedding(indexes().of(tenant()).vectors().model(), new byte[0]));
        assertThat(storedVectors()).isOne();
        stop();
        IOUtils.rm(data.resolve("index"));
        endpoint.refused = "";

        start(withEndpoint());
        awaitIndex();

        assertThat(recall("diet")).containsExactly(vegetarian);
    }

    @Test
    void erasureDeletesAVectorAlsoWhileItIsBeingComputed() {
        start(withEndpoint());
        String stored = write("Is vegetarian");
        awaitIndex();
        assertThat(storedVectors()).isOne();
        erase(stored);
        assertThat(storedVectors()).isZero();

        CompletableFuture<Void> answer = new CompletableFuture<>();
        endpoint.beforeAnswering = answer::join;
        String racing = write("On a diet");
        await().until(() -> endpoint.texts.contains("On a diet"));
        erase(racing);
        answer.complete(null);
        write("Drives a van");
        awaitIndex();

        assertThat(storedVectors()).as("the van's alone").isOne();
        assertThat(recall("diet")).isEmpty();
    }

    @Test
    void theBundledModelRecallsByMeaningAndLeavesOutTheUnrelated() {
        start(withWords().withEmbeddings(EmbeddingSource.of(new BundledEmbedder())));
        String dog = write("Has a golden retriever called Rex");
        write("The invoice is due in March");
        String refund = write("客户要求退款到原卡");
        write("今天天气晴朗");
        awaitIndex();

        assertThat(recall("which pet?")).containsExactly(dog);
        assertThat(recall("退款")).containsExactly(refund);
    }

    @Test
    void theUpgradeEmbedsLongTextsAgainAndKeepsTheOtherVectors() throws IOException {
        start(withEndpoint());
        String longText = "The van needs new tyres before the winter. ".repeat(10) + "Is on a diet since spring.";
        write("Drives a van");
        write(longText);
        awaitIndex();
        endpoint.texts.clear();

        node.node()
                .database()
                .sql()
                .execute(new ClassPathResource("io/memoryledger/engine/db/migration/V30__vectors_of_long_texts.sql")
                        .getContentAsString(UTF_8));
        stop();
        node = null;
        FileSystemUtils.deleteRecursively(data.resolve("index"));
        start(withEndpoint());
        awaitIndex();

        assertThat(endpoint.texts)
                .contains(longText, "Is on a diet since spring.")
                .doesNotContain("Drives a van");
        assertThat(storedVectors()).isEqualTo(2);
    }
}
