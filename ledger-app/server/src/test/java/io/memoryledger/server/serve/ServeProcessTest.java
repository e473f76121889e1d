package io.memoryledger.server.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.memoryledger.api.Json;
import io.memoryledger.server.cli.ChildJvm;
import io.memoryledger.web.http.Http;
import io.memoryledger.web.http.Reply;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** One default start, watched from outside. The ordered tests come last, and look back on all the others. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ServeProcessTest {
    private static final String USER_TEXT = "ZEBRAMARKER";

    @TempDir
    static Path folder;

    private static ServerProcess server;
    private static Http admin;

    @BeforeAll
    static void start() throws IOException {
        assumeTrue(Runtime.version().feature() < 24, "the outbound guard needs a JDK that has a security manager");
        List<String> jvm = new ArrayList<>(ServerProcess.QUICK_JVM);
        jvm.addAll(OutboundGuard.jvmOptions());
        jvm.addAll(List.of(
                "-Xmx512m",
                "-XX:+ExitOnOutOfMemoryError",
                "-Duser.timezone=Asia/Kathmandu",
                "-Ddebug=1",
                "-Dtrace=1",
                "-DLEDGER_LOG_LEVEL=DEBUG"));
        Files.writeString(Files.createDirectory(folder.resolve("public")).resolve("private.txt"), USER_TEXT);
        server = ServerProcess.start(folder, jvm);
        admin = server.as("admin");
    }

    @AfterAll
    static void stop() {
        if (server != null) {
            server.kill();
        }
    }

    @Test
    void probesTakeNoKeyAndMetricsTakeTheOperators() {
        for (String probe : List.of("", "/readiness", "/liveness")) {
            assertThat(admin.withKey(null)
                            .get("/actuator/health" + probe)
                            .expect(200)
                            .at("/status"))
                    .isEqualTo("UP");
        }
        admin.session(USER_TEXT);

        admin.withKey(null).get("/actuator/prometheus").refused(401, "unauthenticated");
        admin.get("/actuator/prometheus").refused(403, "forbidden", "operator");
        server.as("operator").get("/actuator/env").refused(404, "not_found");
        assertThat(server.as("operator").get("/actuator/prometheus").expect(200).body())
                .contains(
                        "ledger_http_requests_seconds_count{route=\"POST /v1/sessions\",status=\"201\"}",
                        "ledger_commits_seconds",
                        "jvm_memory_used_bytes")
                .doesNotContain(USER_TEXT);
    }

    @Test
    void itServesTheJarsLibrariesAndNoFileOfItsWorkingDirectory() {
        admin.withKey(null).get("/webjars/cytoscape/dist/cytoscape.min.js").expect(200);
        admin.withKey(null).get("/private.txt").refused(404, "not_found");
    }

    @Test
    void bothBoundsOfATimeSpanHoldWhateverTheOffsetsAndTheServersZone() {
        String session = admin.session("times");
        List<Instant> times = new ArrayList<>();
        for (String text : List.of("early", "middle", "late")) {
            Reply written = admin.post(session + "/memories", "{'kind':'note','text':'%s'}", text);
            assertThat(written.at("/writtenAt")).endsWith("Z");
            Instant time = Instant.parse(written.at("/writtenAt"));
            times.add(time);
            await().until(() -> Instant.now().isAfter(time.plusMillis(1)));
        }

        Reply between = admin.post(
                session + "/recall",
                "{'writtenAfter':'%s','writtenBefore':'%s'}",
                times.get(0).atOffset(ZoneOffset.ofHours(9)),
                times.get(2).atOffset(ZoneOffset.ofHours(-7)));

        assertThat(between.memories("text")).containsExactly("middle");
    }

    @Test
    void manyOfTheLargestAndCostliestBodiesAtOnceFitASmallHeap() {
        String nodes = "{\"a\":{\"b\":\"c\"}},".repeat(250_000);
        byte[] body = ("{\"wide\":\"\u5ba2" + "x".repeat(12_000_000) + "\",\"many\":[" + nodes + "0]}").getBytes(UTF_8);

        Http.atOnce(10, i -> admin.send("POST", "/v1/sources", BodyPublishers.ofByteArray(body)))
                .forEach(reply -> assertThat(reply.at("/code")).isIn("invalid_request", "rate_limited", "unavailable"));

        admin.send("POST", "/v1/sources", BodyPublishers.ofByteArray(body))
                .refused(400, "invalid_request", "unknown field");
    }

    @Test
    void theGuardReportsAndRefusesAConnection() throws Exception {
        try (var mock = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String target = "127.0.0.1:" + mock.getLocalPort();
            List<String> line = new ArrayList<>(ChildJvm.commandLine(OutboundGuard.jvmOptions(), "http://" + target));
            line.set(line.size() - 2, OutboundGuard.class.getName());

            Process caller = new ProcessBuilder(line)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();

            assertThat(caller.inputReader().lines())
                    .hasSizeGreaterThanOrEqualTo(2)
                    .containsOnly(OutboundGuard.REPORT + target);
            mock.setSoTimeout(1);
            assertThatThrownBy(mock::accept).isInstanceOf(SocketTimeoutException.class);
        }
    }

    @Test
    @Order(Order.DEFAULT + 1)
    void itRecallsByMeaningAndHasMadeNoOutboundConnection() {
        String session = admin.session("meaning");
        admin.note(session, "She adopted a puppy last spring");
        admin.get("/v3/api-docs").expect(200);

        await().atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofMillis(500))
                .until(() -> !admin.post(session + "/recall", "{'query':'new dog'}")
                        .memories("text")
                        .isEmpty());

        assertThat(server.output()).doesNotContain(OutboundGuard.REPORT);
    }

    @Test
    @Order(Order.DEFAULT + 2)
    void itsLogIsJsonWithNoKeyAndNothingThatAUserWrote() throws IOException {
        admin.note(admin.session(USER_TEXT), USER_TEXT);
        admin.withKey(USER_TEXT).get("/v1/caller").expect(401);
        admin.get("/" + USER_TEXT);
        admin.get("/swagger-ui/" + USER_TEXT).expect(404);
        admin.get("/v1/memories/" + USER_TEXT + "?key=" + admin.key()).expect(400);
        admin.post("/v1/sources", USER_TEXT).expect(400);
        admin.put("/v1/policy", "{'facts':{'a':{'%s':1,'type':'%<s'}}}", USER_TEXT);
        server.as("agent")
                .post("/mcp", "{'jsonrpc':'2.0','method':'%s'}", USER_TEXT)
                .expect(202);
        server.as("agent")
                .post(
                        "/mcp",
                        "{'jsonrpc':'2.0','id':1,'method':'tools/call','params':{'name':'recall','arguments':{'%s':1}}}",
                        USER_TEXT)
                .expect(200);
        try (Socket socket = admin.connect("GET /" + USER_TEXT + "|\u0001 HTTP/1.1", "")) {
            assertThat(socket.getInputStream().readAllBytes()).isNotEmpty();
        }

        String log = server.log();
        assertThat(log)
                .contains("POST /v1/sessions/{session}/memories")
                .doesNotContain(
                        USER_TEXT,
                        admin.key(),
                        server.as("agent").key(),
                        server.as("operator").key());
        // The JVM's own warnings are about the guard.
        assertThat(log.lines().filter(line -> !line.startsWith("WARNING: ")))
                .allMatch(line -> Json.STRICT.readTree(line).has("@timestamp"));
    }

    @Test
    @Order(Order.DEFAULT + 3)
    void toldToStopItAnswersTheRequestInProgress() throws IOException {
        String body = Http.json("{'subject':'ann'}");
        try (Socket socket = admin.connect(
                "POST /v1/sessions HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: " + body.length(), "")) {
            assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
                    .isEqualTo("HTTP/1.1 100");

            server.process().destroy();
            await().atMost(Duration.ofSeconds(20)).until(() -> !admin.accepts());
            socket.getOutputStream().write(body.getBytes(UTF_8));

            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .contains("HTTP/1.1 201");
        }
        await().atMost(Duration.ofMinutes(1)).until(() -> !server.process().isAlive());
        assertThat(server.log()).doesNotContain("\"ERROR\"");
    }
}
