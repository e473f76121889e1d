package io.memoryledger.server.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.client.LedgerClient;
import io.memoryledger.api.query.GetCaller;
import io.memoryledger.core.input.Limits;
import io.memoryledger.engine.node.LedgerNode;
import io.memoryledger.engine.node.NodeSettings;
import io.memoryledger.server.Main;
import io.memoryledger.server.cli.ChildJvm;
import io.memoryledger.web.http.Http;
import io.memoryledger.web.http.HttpOptions;
import io.memoryledger.web.http.LedgerServer;
import io.memoryledger.web.http.Reply;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServerSettingsTest {
    private static final String PASSWORD = "for-a-test";

    @TempDir
    Path folder;

    @Test
    void withPemFilesItServesTlsAloneAndIsNotReadyOnceItsNodeIsGone() throws Exception {
        KeyStore store = selfSigned();
        var tls = new HttpOptions.Tls(
                pem("CERTIFICATE", store.getCertificate("ledger").getEncoded()),
                pem(
                        "PRIVATE KEY",
                        store.getKey("ledger", PASSWORD.toCharArray()).getEncoded()));
        var trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        var context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        HttpClient https = HttpClient.newBuilder().sslContext(context).build();

        try (LedgerNode node = LedgerNode.open(NodeSettings.in(folder.resolve("data")));
                LedgerServer server = LedgerServer.start(node, new HttpOptions("127.0.0.1", 0, tls))) {
            String key = Files.readString(node.settings().keys().resolve("admin.key"))
                    .strip();
            LedgerClient client =
                    LedgerClient.of(server.url(), key).withHttpClient(https).withAttempts(1);
            assertThat(server.url()).startsWith("https://");
            assertThat(client.call(new GetCaller()).tenant()).isEqualTo("default");
            new Http(server.url().replace("https", "http"), key)
                    .get("/v1/caller")
                    .expect(400);

            node.close();

            client.download("/actuator/health/liveness").close();
            assertThatThrownBy(() -> client.download("/actuator/health/readiness"))
                    .hasMessageContaining("503");
            assertThatThrownBy(() -> client.download("/actuator/health")).hasMessageContaining("503");

            assertThatThrownBy(() -> startWith(node, tls.certificate(), folder.resolve("none")))
                    .hasMessageContaining("none: there is no such file");
            for (String algorithm : List.of("EC", "Ed25519")) {
                byte[] another = KeyPairGenerator.getInstance(algorithm)
                        .generateKeyPair()
                        .getPrivate()
                        .getEncoded();
                assertThatThrownBy(() -> startWith(node, tls.certificate(), pem("PRIVATE KEY", another)))
                        .hasMessageContaining("does not belong");
            }
        }
    }

    @Test
    void aKeyPastItsRateIsToldWhenToReturnAndHoldsUpNoOther() throws IOException {
        var limits = new Limits(Map.of(Limit.REQUESTS_PER_SECOND, 2));
        try (LedgerNode node = LedgerNode.open(NodeSettings.in(folder).withLimits(limits));
                LedgerServer server = LedgerServer.start(node, HttpOptions.ANY_PORT)) {
            var admin = new Http(
                    server.url(),
                    Files.readString(folder.resolve("keys/admin.key")).strip());
            Http other = admin.newKey(null, Permission.AUDIT);

            Reply refused = Stream.generate(() -> admin.get("/v1/caller"))
                    .limit(200)
                    .filter(reply -> reply.status() != 200)
                    .findFirst()
                    .orElseThrow();

            assertThat(refused.refused(429, "rate_limited").header("Retry-After"))
                    .isEqualTo("1");
            other.get("/v1/caller").expect(200);
            assertThat(admin.ledger().call(new GetCaller()).tenant()).isEqualTo("default");
        }
    }

    @Test
    void whatCannotBeUsedIsNamedInOneLineWithStatus1() throws IOException {
        String data = folder.resolve("data").toString();
        String file = Files.writeString(folder.resolve("a-file"), "not PEM").toString();
        try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String port = String.valueOf(taken.getLocalPort());
            assertThat(failure("--data", data, "--port", port)).contains("cannot listen on 127.0.0.1:" + port);
        }
        assertThat(failure("--data", file, "--port", "0")).contains("data folder", file);
        assertThat(failure("--data", data, "--port", "0", "--database", "jdbc:nothing:at-all"))
                .contains("database");
        assertThat(failure("--data", data, "--port", "0", "--tls-certificate", file, "--tls-key", file))
                .contains(file);
    }

    @Test
    void aBackupThatFailsPartWayDoesNotEndLikeAWholeOne() throws IOException {
        try (LedgerNode node = LedgerNode.open(NodeSettings.in(folder));
                LedgerServer server = LedgerServer.start(node, HttpOptions.ANY_PORT)) {
            var operator = new Http(
                    server.url(),
                    Files.readString(folder.resolve("keys/operator.key")).strip());
            Http admin = operator.withKey(
                    Files.readString(folder.resolve("keys/admin.key")).strip());
            byte[] noise = new byte[300_000];
            new Random(1).nextBytes(noise);
            admin.post(
                            "/v1/sources",
                            "{'id':'a','text':'%s'}",
                            Base64.getEncoder().encodeToString(noise))
                    .expect(201);
            operator.post("/v1/tenants", "{'id':'later'}").expect(201);
            operator.get("/v1/backup").expect(200);
            operator.get("/v1/backup?tenant=later").refused(400, "invalid_request");
            assertThat(operator.delete("/v1/backup")
                            .refused(405, "invalid_request")
                            .header("Allow"))
                    .isEqualTo("GET");

            node.database().sql().update("DELETE FROM events WHERE place = (SELECT MAX(place) FROM events)");

            assertThatThrownBy(() -> operator.get("/v1/backup")).isInstanceOf(UncheckedIOException.class);
        }
    }

    @Test
    void aDatabaseThatIsMisnamedOrNamedInTheWrongPlaceStopsTheStartWithoutItsPassword() throws Exception {
        Files.writeString(folder.resolve("ledger.properties"), "spring.datasource.url=jdbc:postgresql://db.invalid/a");
        assertThat(failedProcess("serve", "--port", "0")).contains("SPRING_DATASOURCE_URL");
        assertThat(folder.resolve("ledger-data")).doesNotExist();

        assertThat(failedProcess(
                        "serve", "--port", "0", "--database", "jdbc:postgresql://db.invalid?password=" + PASSWORD))
                .contains("db.invalid")
                .doesNotContain(PASSWORD);
    }

    private static void startWith(LedgerNode node, Path certificate, Path key) {
        LedgerServer.start(node, new HttpOptions("127.0.0.1", 0, new HttpOptions.Tls(certificate, key)))
                .close();
    }

    private String failedProcess(String... arguments) throws Exception {
        Path output = folder.resolve("output");
        Process process = new ProcessBuilder(ChildJvm.commandLine(ServerProcess.QUICK_JVM, arguments))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(process.waitFor(1, TimeUnit.MINUTES)).isTrue();
        } finally {
            process.destroyForcibly();
        }
        assertThat(process.exitValue()).isEqualTo(1);
        return Files.readString(output);
    }

    private static String failure(String... arguments) {
        var err = new StringWriter();
        String[] line = Stream.concat(Stream.of("serve", "--embeddings", "off"), Stream.of(arguments))
                .toArray(String[]::new);
        assertThat(Main.run(new PrintWriter(err), new PrintWriter(err), line))
                .as(err.toString())
                .isEqualTo(1);
        assertThat(err.toString()).hasLineCount(1).doesNotContain("Exception");
        return err.toString();
    }

    private KeyStore selfSigned() throws Exception {
        Path file = folder.resolve("store.p12");
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-alias",
                        "ledger",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=localhost",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-storepass",
                        PASSWORD,
                        "-keystore",
                        file.toString())
                .start();
        assertThat(keytool.waitFor()).isZero();
        return KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
    }

    private Path pem(String type, byte[] der) throws IOException {
        return Files.writeString(
                folder.resolve(type + ".pem"),
                "-----BEGIN %s-----\n%s\n-----END %1$s-----\n"
                        .formatted(type, Base64.getMimeEncoder().encodeToString(der)));
    }
}
