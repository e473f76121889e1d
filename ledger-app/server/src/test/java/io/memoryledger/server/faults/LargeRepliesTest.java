package io.memoryledger.server.faults;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.memoryledger.server.serve.ServerProcess;
import io.memoryledger.web.http.Http;
import io.memoryledger.web.http.Reply;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Requests for large replies, each within the limits, to a real server with a heap of 512 MB. */
class LargeRepliesTest {
    private static final int CLIENTS = 12;
    private static final String PAGE = "/v1/memories?limit=1000";

    @Test
    void pagesOfTheLongestMemoriesAreServedOrPutOff(@TempDir Path folder) {
        ServerProcess server = ServerProcess.start(
                folder,
                Stream.concat(ServerProcess.QUICK_JVM.stream(), Stream.of("-Xmx512m"))
                        .toList(),
                "--embeddings",
                "off");
        try {
            Http admin = server.as("admin");
            String notes = IntStream.range(0, 100)
                    .mapToObj(i -> Http.json("{'kind':'note','text':'%d%send'}", i, " ".repeat(65_000)))
                    .collect(joining(","));
            for (int batch = 0; batch < 5; batch++) {
                admin.post(admin.session("ana") + "/memories/batch", "{'memories':[%s]}", notes)
                        .expect(201);
            }

            assertThat(Http.atOnce(CLIENTS, client -> admin.getDroppingBody(PAGE)))
                    .extracting(Reply::status)
                    .contains(200)
                    .isSubsetOf(200, 503);

            await().atMost(Duration.ofMinutes(1))
                    .until(() -> admin.getDroppingBody(PAGE).status() == 200);
            assertThat(server.log()).doesNotContain("ERROR", "OutOfMemory");
        } finally {
            server.kill();
        }
    }
}
