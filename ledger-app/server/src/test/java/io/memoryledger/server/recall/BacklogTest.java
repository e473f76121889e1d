package io.memoryledger.server.recall;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.apache.lucene.util.IOUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BacklogTest extends RecallTestBase {
    private static final String BACKLOG = "ledger.embedding.backlog";

    @Test
    void aMemoryIsFoundByItsWordsAtOnceAndByMeaningWhenTheBacklogReachesIt() {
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
        indexes().awaitBacklog(tenant());
        stop();
        IOUtils.rm(data.resolve("index"));

        start(withEndpoint());
        assertThat(recall("diet")).containsExactly(vegetarian);
        assertThat(endpoint.texts).containsExactly("Is vegetarian", "diet");

        start(withEndpoint().withEmbeddingsModel("larger"));
        indexes().awaitBacklog(tenant());
        assertThat(recall("diet")).containsExactly(vegetarian);
        assertThat(endpoint.texts).containsExactly("Is vegetarian", "diet", "Is vegetarian", "diet");
    }

    @Test
    void whileTheEndpointIsDownRecallGoesOnWithWords() {
        start(withEndpoint());
        indexes().setPatience(new Patience(Patience.USUAL.stall(), Patience.USUAL.catchUp(), Duration.ZERO));
        String first = write("Is vegetarian");
        indexes().awaitBacklog(tenant());

        endpoint.status = 503;
        String second = write("Cooks vegetarian food");

        assertThat(recall("vegetarian")).containsExactlyInAnyOrder(first, second);
        assertThatThrownBy(() -> indexes().awaitBacklog(tenant())).hasMessageContaining("cannot be embedded");
        endpoint.status = 200;
        await().until(() -> gauge(BACKLOG) == 0);
        assertThat(recall("diet")).containsExactlyInAnyOrder(first, second);
    }

    @Test
    void erasureDeletesAVectorAlsoWhileItIsBeingComputed() {
        start(withEndpoint());
        String stored = write("Is vegetarian");
        indexes().awaitBacklog(tenant());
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
        indexes().awaitBacklog(tenant());

        assertThat(storedVectors()).as("the van's alone").isOne();
        assertThat(recall("diet")).isEmpty();
    }

    @Test
    void theBundledModelRecallsByMeaningAndLeavesOutTheUnrelated() {
        start(withWords().withEmbeddings("local"));
        String dog = write("Has a golden retriever called Rex");
        write("The invoice is due in March");
        String refund = write("客户要求退款到原卡");
        write("今天天气晴朗");
        indexes().awaitBacklog(tenant());

        assertThat(recall("which pet?")).containsExactly(dog);
        assertThat(recall("退款")).containsExactly(refund);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "locale", "localhost:11434", "ftp://models.invalid", "http://"})
    void aValueThatNamesNoEmbedderIsRefused(String value) {
        assertThatThrownBy(() -> EmbeddingSettings.parse(value, null)).hasMessageContaining("local, off, or an http");
    }
}
