package io.memoryledger.server.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.memoryledger.api.Limit;
import io.memoryledger.server.Main;
import io.memoryledger.server.serve.ServerProcess;
import io.memoryledger.web.http.Http;
import io.memoryledger.web.http.Reply;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.RandomAccessFile;
import java.io.StringWriter;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Bad input to a real server with a heap of 512 MB. {@code faults.requests} and {@code faults.files} say how much. */
class BadInputTest {
    private static final int REQUESTS = RunCounts.count("requests", 1_000);
    private static final int FILES = RunCounts.count("files", 200);

    @TempDir
    static Path folder;

    private static ServerProcess server;
    private static Http admin;
    private static String session;

    private final JsonCorrupter corrupter = new JsonCorrupter(new Random(RunCounts.SEED));
    private long events;

    @BeforeAll
    static void start() {
        server = ServerProcess.start(
                folder,
                Stream.concat(ServerProcess.QUICK_JVM.stream(), Stream.of("-Xmx512m"))
                        .toList(),
                "--embeddings",
                "off");
        admin = server.as("admin");
        session = admin.session("ana");
    }

    @AfterAll
    static void stop() {
        server.kill();
    }

    @BeforeEach
    void countEvents() {
        events = admin.events();
    }

    @AfterEach
    void nothingIsStoredAndNothingFailed() {
        assertThat(admin.events()).isEqualTo(events);
        assertThat(server.log()).doesNotContain("ERROR", "OutOfMemory");
    }

    @Test
    void inputJustPastEachLimitIsTooLargeEvenWhenMuchOfItComesAtOnce() {
        String note = "{'kind':'note','text':'%s'}";
        String full = note.formatted("x".repeat(16_000));
        List<Supplier<Reply>> calls = List.of(
                () -> admin.post(session + "/recall", "{}%s", " ".repeat(past(Limit.REQUEST_BYTES) - 2)),
                () -> admin.post(
                        session + "/actions",
                        "{'name':'a','arguments':{'b':%s%s}}",
                        "[".repeat(past(Limit.JSON_DEPTH) - 2),
                        "]".repeat(past(Limit.JSON_DEPTH) - 2)),
                () -> admin.post("/v1/sources", "{'id':'a','text':'%s'}", "x".repeat(past(Limit.SOURCE_BYTES))),
                () -> admin.post("/v1/sources", "{'id':'%s','text':'a'}", "x".repeat(past(Limit.ID_CHARACTERS))),
                () -> admin.post("/v1/sessions", "{'subject':'%s'}", "x".repeat(past(Limit.ID_CHARACTERS))),
                () -> admin.post("/v1/sessions", "{'subject':'a','records':[%s]}", list(Limit.LIST, "'a'")),
                () -> admin.post(session + "/memories", note, "x".repeat(past(Limit.MEMORY_BYTES))),
                () -> admin.post(
                        session + "/memories", "{'kind':'note','text':'a','parents':[%s]}", list(Limit.PARENTS, "'a'")),
                () -> admin.post(session + "/memories/batch", "{'memories':[%s]}", list(Limit.BATCH, full)),
                () -> admin.post(session + "/recall", "{'query':'%s'}", "x".repeat(past(Limit.QUERY_BYTES))),
                () -> admin.post(session + "/recall", "{'limit':%d}", past(Limit.RECALL)),
                () -> admin.post(
                        "/v1/incidents",
                        "{'roots':{'memories':['a']},'reason':'%s'}",
                        "x".repeat(past(Limit.REASON_BYTES))),
                () -> admin.post(
                        "/v1/incidents",
                        "{'roots':{'memories':[%s]},'reason':'a'}",
                        list(Limit.ITEMS, "'mem-0123456789abcdef0123'")),
                () -> admin.get("/v1/events?limit=" + past(Limit.PAGE)));

        Collections.nCopies(3, calls).stream()
                .flatMap(List::stream)
                .map(call ->
                        CompletableFuture.supplyAsync(() -> onceThereIsRoom(call), task -> new Thread(task).start()))
                .toList()
                .forEach(reply -> reply.join().refused(413, "too_large"));
    }

    @Test
    void anImportFileJustPastItsLimitGetsAMessage() throws IOException {
        Path file = folder.resolve("large.md");
        try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
            sparse.setLength(past(Limit.IMPORT_BYTES));
        }

        assertThat(refusalToImport(file)).contains("limit");
    }

    @Test
    void aMalformedRequestIsRefusedWithItsCause() {
        List<Long> millis = new ArrayList<>();
        ValidRequest.from(RunCounts.SEED).limit(REQUESTS).forEach(valid -> {
            byte[] body = corrupter.spoil(valid.body());
            long start = System.nanoTime();
            Reply reply = admin.send(valid.method(), valid.path(), BodyPublishers.ofByteArray(body));
            millis.add(Duration.ofNanos(System.nanoTime() - start).toMillis());

            assertThat(reply.status())
                    .as("%s %s with %s: %s", valid.method(), valid.path(), new String(body, UTF_8), reply.body())
                    .isIn(400, 413);
            reply.refused(reply.status(), reply.status() == 400 ? "invalid_request" : "too_large");
        });

        Collections.sort(millis);
        RunCounts.report(millis.size() + " malformed requests: p50 " + millis.get(REQUESTS / 2) + " ms, p99 "
                + millis.get(REQUESTS * 99 / 100) + " ms");
    }

    @Test
    void aDamagedImportFileGetsAMessage() throws IOException {
        for (int i = 0; i < FILES; i++) {
            Path file = DamagedImport.write(folder, corrupter);

            assertThat(refusalToImport(file))
                    .as(new String(Files.readAllBytes(file), UTF_8))
                    .isNotBlank()
                    .doesNotContain("Exception", "java.", "\tat ");
        }
        RunCounts.report(FILES + " damaged import files");
    }

    private static String refusalToImport(Path file) throws IOException {
        StringWriter message = new StringWriter();
        int status = Main.run(
                new PrintWriter(message, true),
                new PrintWriter(message, true),
                "import",
                file.toString(),
                "--subject",
                "ana",
                "--url",
                admin.url(),
                "--key",
                admin.key());
        if (status != 1) {
            throw new AssertionError(
                    "Exit status " + status + ": " + message + new String(Files.readAllBytes(file), UTF_8));
        }
        return message.toString();
    }

    /** A large body that finds no room is told to come again. */
    private static Reply onceThereIsRoom(Supplier<Reply> call) {
        return await().pollInSameThread()
                .atMost(Duration.ofMinutes(2))
                .until(call::get, reply -> reply.status() != 429);
    }

    private static int past(Limit limit) {
        return limit.byDefault() + 1;
    }

    private static String list(Limit limit, String element) {
        return String.join(",", Collections.nCopies(past(limit), Http.json(element)));
    }
}
