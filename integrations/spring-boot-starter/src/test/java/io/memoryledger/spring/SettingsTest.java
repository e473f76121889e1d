package io.memoryledger.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.memoryledger.api.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import tools.jackson.databind.JsonNode;

class SettingsTest {
    private final AtomicInteger status = new AtomicInteger(401);
    private HttpServer server;

    @TempDir
    Path folder;

    @Configuration(proxyBeanMethods = false)
    @EnableConfigurationProperties(LedgerProperties.class)
    @Import(LedgerAutoConfiguration.FromSettings.class)
    static class OnlyTheConnection {}

    @BeforeEach
    void startAServerThatRefuses() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            exchange.sendResponseHeaders(status.get(), -1);
            exchange.close();
        });
        server.start();
    }

    @AfterEach
    void stopIt() {
        server.stop(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            key=HUNTER                                      | ledger.url or ledger.data: set exactly one
            url=SERVER key=HUNTER data=FOLDER               | ledger.url or ledger.data: set exactly one
            url=SERVER                                      | ledger.key: it is required
            url=ledger.invalid:8420 key=HUNTER              | ledger.url: The URL must look like
            url=SERVER key=HUNTER\u00e9                     | ledger.key: The key is empty
            url=SERVER key=HUNTER                           | ledger.key:
            url=SERVER key=HUNTER timeout=0s                | ledger.timeout: it must be longer
            url=SERVER key=HUNTER timeout=soon              | ledger.timeout
            url=SERVER key=HUNTER witness=FOLDER            | ledger.witness: it goes with ledger.data
            data=FOLDER database.ulr=jdbc:postgresql:x      | ledger.database.ulr
            data=FOLDER database.url=jdbc:mysql://x.invalid | ledger.database.url: it must look like
            data=FOLDER database.password=HUNTER            | ledger.database.url: it is required
            data=FOLDER database.schema=a;b                 | ledger.database.schema: it must be
            data=FILE embeddings=off                        | ledger.data: the data folder
            data=FOLDER embeddings=off keys=FILE            | ledger.keys:
            data=FOLDER embeddings=off witness=jdbc:x?HUNTER | ledger.witness:
            data=FOLDER embeddings=off key=HUNTER           | ledger.key:
            """)
    void aWrongSettingIsNamedAndNoSecretIsShown(String settings, String message) throws IOException {
        Files.writeString(folder.resolve("file"), "");

        runner(settings).run(context -> assertThat(context)
                .getFailure()
                .hasStackTraceContaining(message)
                .satisfies(failure -> assertThat(failure).rootCause().hasMessageNotContaining("HUNTER")));
    }

    @Test
    void anotherKindOfServerIsAWrongUrl() {
        status.set(404);

        runner("url=SERVER key=HUNTER")
                .run(context -> assertThat(context).getFailure().hasMessageContaining("ledger.url: "));
    }

    @Test
    void duringAnOutageTheApplicationStartsWithItsHealthDown() {
        status.set(503);
        try (var application = TestApplication.start(
                List.of(), TestApplication.NO_DATABASE, "ledger.url=" + url(), "ledger.key=HUNTER")) {
            assertThat(application
                            .getBean("ledgerHealthIndicator", HealthIndicator.class)
                            .health()
                            .toString())
                    .startsWith("DOWN")
                    .contains("unavailable");
        }
    }

    @Test
    void theMetadataDescribesEverySetting() throws IOException {
        JsonNode metadata = Json.STRICT.readTree(
                Files.readString(Path.of("src/main/resources/META-INF/spring-configuration-metadata.json")));

        assertThat(metadata.path("properties")
                        .valueStream()
                        .map(each -> each.path("name").asString())
                        .filter(name -> name.startsWith("ledger.")))
                .containsExactlyInAnyOrderElementsOf(
                        namesIn("ledger", LedgerProperties.class).toList());
    }

    @Test
    void annotationsThatHideNewerOnesAreNamed() {
        JacksonAnnotationsCheck.check(List.of("2.21", "2.19.2"));

        assertThatThrownBy(() -> JacksonAnnotationsCheck.check(List.of("2.19.2", "2.21")))
                .hasMessageContaining("2.19.2 hides 2.21");
    }

    private static Stream<String> namesIn(String prefix, Class<?> type) {
        return !type.isRecord()
                ? Stream.of(prefix)
                : Stream.of(type.getRecordComponents())
                        .flatMap(each -> namesIn(
                                prefix + "."
                                        + each.getName()
                                                .replaceAll("([A-Z])", "-$1")
                                                .toLowerCase(Locale.ROOT),
                                each.getType()));
    }

    private ApplicationContextRunner runner(String settings) {
        return new ApplicationContextRunner()
                .withUserConfiguration(OnlyTheConnection.class)
                .withPropertyValues("ledger.data=")
                .withPropertyValues(Stream.of(settings.split(" ", -1))
                        .map(each -> "ledger."
                                + each.replace("SERVER", url())
                                        .replace("FOLDER", folder.toString())
                                        .replace("FILE", folder.resolve("file").toString()))
                        .toArray(String[]::new));
    }

    private String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }
}
