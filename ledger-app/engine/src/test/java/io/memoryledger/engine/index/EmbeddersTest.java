package io.memoryledger.engine.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.memoryledger.embeddings.BundledEmbedder;
import io.memoryledger.projections.recall.Calibration;
import io.memoryledger.projections.recall.Embedder;
import io.memoryledger.projections.recall.Prefixes;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.apache.lucene.util.VectorUtil;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EmbeddersTest {
    @AutoClose
    private final ScriptedEndpoint endpoint = new ScriptedEndpoint();

    private final Embedder remote = new EndpointEmbedder(
            new EndpointCalls(endpoint.url("/v1"), null), "small", Prefixes.UNSET, Duration.ofSeconds(30));

    @Test
    void theBundledModelPutsAParaphraseCloserThanAnotherTopic() {
        List<float[]> vectors = new BundledEmbedder()
                .embed(List.of("What does she eat?", "Ana is a vegetarian", "The build server runs on port 8080"));

        assertThat(VectorUtil.cosine(vectors.get(0), vectors.get(1))).isGreaterThan(0.3f);
        assertThat(VectorUtil.cosine(vectors.get(0), vectors.get(2))).isLessThan(0.15f);
    }

    @Test
    void theBundledModelTakesControlTokensAndTheLongestText() {
        List<String> texts = List.of("[SEP]", "a [CLS] <|endoftext|>", "x".repeat(65_536), "a" + "😀".repeat(16_000));

        assertThat(new BundledEmbedder().embed(texts)).hasSameSizeAs(texts).allSatisfy(vector -> assertThat(vector)
                .hasSize(384));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\u200b", "*", "客户要求退款到原卡", "วันนี้อากาศดี"})
    void theBundledModelHasNoOpinionOnTextThatItCannotRead(String text) {
        assertThat(new BundledEmbedder().embed(List.of(text)).get(0)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "'',/v1/embeddings",
        "/v1/,/v1/embeddings",
        "/v1/embeddings,/v1/embeddings",
        "/openai?api-version=1,/openai/embeddings?api-version=1"
    })
    void anEndpointIsNamedByItsBaseOrItsRoute(String given, String called) {
        List<float[]> vectors = new EndpointEmbedder(
                        new EndpointCalls(endpoint.url(given), "secret"),
                        "small",
                        Prefixes.UNSET,
                        Duration.ofSeconds(30))
                .embed(List.of("diet", "van"));

        assertThat(vectors).containsExactly(new float[] {1, 0}, new float[] {0, 1});
        assertThat(endpoint.lastRequest).isEqualTo(called + " small Bearer secret");
    }

    @ParameterizedTest
    @ValueSource(ints = {400, 500})
    void oneTextThatAnEndpointRefusesDoesNotHoldUpTheOthers(int status) {
        endpoint.refusal = status;

        assertThat(remote.embed(List.of("refused", "diet"))).containsExactly(new float[0], new float[] {1, 0});
    }

    @Test
    void calibrationFindsAboutTheBundledModelsOwnFloor() {
        assertThat(Calibration.relatedCosine(new BundledEmbedder())).isBetween(0.17f, 0.23f);
    }

    @Test
    void prefixesGoBeforeEachTextAndADocumentsNamesItsVectors() {
        EmbeddingSource source =
                EmbeddingSource.endpoint(endpoint.url("/v1"), "small", null, new Prefixes("q: ", "d: "));
        Embedder prefixed = source.open(Duration.ofSeconds(30)).orElseThrow();

        prefixed.embed(List.of("van"));
        prefixed.embedQueries(List.of("van"));

        assertThat(endpoint.texts).containsExactly("d: van", "q: van");
        assertThat(prefixed.model()).isNotEqualTo(remote.model());
    }

    @Test
    void everyCallerKeepsThePauseThatAnEndpointAsksFor() {
        EmbeddingSource source = EmbeddingSource.endpoint(endpoint.url("/v1"), "small", null, Prefixes.UNSET);
        endpoint.status = 429;
        endpoint.retryAfter = "600";
        assertThatThrownBy(
                        () -> source.open(Duration.ofSeconds(30)).orElseThrow().embed(List.of("diet")))
                .hasMessageContaining("429");
        endpoint.status = 200;

        assertThatThrownBy(
                        () -> source.open(Duration.ofSeconds(30)).orElseThrow().embed(List.of("van")))
                .hasMessageContaining("pause");
        assertThat(endpoint.texts).containsExactly("diet");
    }

    @Test
    void aRequestThatIsTooSlowStaysOpenSoThatTheServiceCanLoadItsModel() throws IOException {
        try (ServerSocket service = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            URI url = URI.create("http://127.0.0.1:" + service.getLocalPort());
            Embedder hurried =
                    new EndpointEmbedder(new EndpointCalls(url, null), "small", Prefixes.UNSET, Duration.ofMillis(200));
            assertThatThrownBy(() -> hurried.embed(List.of("diet"))).hasMessageContaining("did not answer");

            try (Socket request = service.accept()) {
                request.setSoTimeout(500);
                assertThatThrownBy(request.getInputStream()::readAllBytes).isInstanceOf(SocketTimeoutException.class);
                hurried.close();
                request.setSoTimeout(60_000);
                request.getInputStream().transferTo(OutputStream.nullOutputStream());
                assertThat(request.getInputStream().read()).isEqualTo(-1);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {400, 401, 500})
    void anEndpointThatRefusesEverythingIsAFailure(int status) {
        endpoint.status = status;

        assertThatThrownBy(() -> remote.embed(List.of("diet", "van"))).hasMessageContaining("answered " + status);
    }
}
