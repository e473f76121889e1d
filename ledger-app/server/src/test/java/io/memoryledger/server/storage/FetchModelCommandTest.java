package io.memoryledger.server.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.memoryledger.api.Json;
import io.memoryledger.api.proof.Sha256;
import io.memoryledger.server.cli.Cli;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FetchModelCommandTest {
    private final Map<String, String> files = new HashMap<>(Map.of(
            "onnx/model.onnx",
            "weights",
            "onnx/small.onnx",
            "few",
            "tokenizer.json",
            "{}",
            "1_Pooling/config.json",
            "{}",
            "../README.md",
            "no"));
    private HttpServer hub;
    private volatile String damaged = "";

    @TempDir
    Path folder;

    @BeforeEach
    void startHub() throws IOException {
        hub = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        hub.createContext(
                "/api/models/maker/tiny/tree/main",
                exchange -> send(
                        exchange,
                        Json.STRICT.writeValueAsString(files.entrySet().stream()
                                .map(file -> Map.of(
                                        "path",
                                        file.getKey(),
                                        "size",
                                        file.getValue().length(),
                                        "lfs",
                                        Map.of(
                                                "oid",
                                                HexFormat.of()
                                                        .formatHex(
                                                                Sha256.newDigest()
                                                                        .digest(
                                                                                file.getValue()
                                                                                        .getBytes(UTF_8))))))
                                .toList())));
        String prefix = "/maker/tiny/resolve/main/";
        hub.createContext(prefix, exchange -> {
            String path = exchange.getRequestURI().getPath().substring(prefix.length());
            send(exchange, path.equals(damaged) ? files.get(path).toUpperCase(Locale.ROOT) : files.get(path));
        });
        hub.start();
    }

    @AfterEach
    void stopHub() {
        hub.stop(0);
    }

    @Test
    void itFetchesTheChosenWeightsAndTheSettingsOnly() throws IOException {
        Cli.Run run = fetch("maker/tiny", "--onnx", "onnx/small.onnx");

        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.err()).contains("Fetching");
        assertThat(folder.resolve("tiny/onnx/model.onnx")).hasContent("few");
        try (Stream<Path> all = Files.walk(folder)) {
            assertThat(all.filter(Files::isRegularFile))
                    .hasSize(3)
                    .contains(folder.resolve("tiny/1_Pooling/config.json"));
        }
        assertThat(fetch("maker/tiny").err()).contains("exists already");
    }

    @Test
    void aDamagedDownloadOrAWrongNameLeavesNothing() {
        damaged = "onnx/model.onnx";

        assertThat(fetch("maker/tiny").err()).contains("did not arrive");
        assertThat(fetch("maker/other").err()).contains("404");
        assertThat(fetch("../tiny").err()).contains("OWNER/NAME");
        assertThat(fetch("maker/tiny", "--onnx", "big.onnx").err()).contains("onnx/small.onnx");
        assertThat(folder).isEmptyDirectory();
    }

    private Cli.Run fetch(String... words) {
        String url = "http://127.0.0.1:" + hub.getAddress().getPort();
        return Cli.bare(Stream.concat(
                        Stream.of(
                                "fetch-model",
                                "--hub",
                                url,
                                "--to",
                                folder.resolve("tiny").toString()),
                        Stream.of(words))
                .toArray(String[]::new));
    }

    private static void send(HttpExchange exchange, String text) throws IOException {
        byte[] body = text.getBytes(UTF_8);
        exchange.sendResponseHeaders(200, body.length);
        exchange.getResponseBody().write(body);
        exchange.close();
    }
}
