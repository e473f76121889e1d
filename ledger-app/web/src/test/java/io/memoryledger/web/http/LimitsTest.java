package io.memoryledger.web.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.memoryledger.api.Limit;
import io.memoryledger.engine.node.Tenant;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class LimitsTest {
    private static final int REQUEST = 16 << 20;
    private static final int THREADS = 400;

    private final Http admin = TestServer.shared().newTenant();
    private final String session = admin.session("ann");

    @Test
    void aRequestMayFillItsLimitAndNoMoreWhetherOrNotItIsChunked() {
        for (int size : new int[] {REQUEST, REQUEST + 1}) {
            byte[] body = ("{}" + " ".repeat(size - 2)).getBytes(UTF_8);
            for (var publisher : List.of(
                    BodyPublishers.ofByteArray(body),
                    BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body)))) {
                Reply reply = admin.send("POST", session + "/recall", publisher);
                if (size == REQUEST) {
                    reply.expect(200);
                } else {
                    reply.refused(413, "too_large", "request_bytes");
                }
            }
        }
    }

    @Test
    void aDeclaredLengthPastTheLimitIsRefusedBeforeAnyOfTheBodyIsSent() throws IOException {
        try (Socket socket =
                admin.connect("POST /v1/sources HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 9999999999", "")) {
            assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
                    .isEqualTo("HTTP/1.1 413");
        }
    }

    @Test
    void nestingAndTokensAreCountedOverTheWholeBody() {
        IntFunction<Reply> nested = depth -> admin.post(
                session + "/actions",
                "{'name':'a','arguments':{'b':%s%s}}",
                "[".repeat(depth - 2),
                "]".repeat(depth - 2));

        nested.apply(64).expect(200);
        nested.apply(65).refused(413, "too_large", "json_depth");
        nested.apply(100_000).refused(413, "too_large", "json_depth");
        admin.post(session + "/recall", "{'tags':[%s0]}", "0,".repeat(Limit.JSON_TOKENS.byDefault()))
                .refused(413, "too_large", "json_tokens");
        admin.post(session + "/recall", "{'limit':%s}", "9".repeat(2_000)).refused(413, "too_large", "number");
    }

    @Test
    void eachFieldMayFillItsLimitAndNoMore() {
        holds(1 << 20, "text", size -> admin.post("/v1/sources", "{'id':'a','text':'%s'}", "x".repeat(size)));
        holds(512, "id", size -> admin.post("/v1/sources", "{'id':'%s','text':'x'}", "\u5ba2".repeat(size)));
        holds(512, "subject", size -> admin.get("/v1/memories?subject=" + "%F0%9F%98%80".repeat(size)));
        holds(
                64 << 10,
                "text",
                size -> admin.post(session + "/memories", "{'kind':'note','text':'%s'}", "x".repeat(size)));
        holds(16 << 10, "query", size -> admin.post(session + "/recall", "{'query':'%s'}", "x".repeat(size)));
        holds(200, "limit", size -> admin.post(session + "/recall", "{'limit':%d}", size));
        holds(1_000, "limit", size -> admin.get("/v1/events?limit=" + size));
        holds(
                1_000,
                "memories",
                size -> admin.post(
                        session + "/memories/batch", "{'memories':[%s]}", times(size, "{'kind':'note','text':'x'}")));
        String parent = admin.note(session, "parent");
        holds(
                1_000,
                "parents",
                size -> admin.post(
                        session + "/memories",
                        "{'kind':'note','text':'y','parents':[%s]}",
                        times(size, "'" + parent + "'")));
    }

    @Test
    void aCountTooLargeForAnIntIsPastItsLimitToo() {
        admin.post(session + "/recall", "{'limit':%d}", Long.MAX_VALUE).refused(413, "too_large", "limit");
        admin.get("/v1/memories?limit=" + "9".repeat(25)).refused(413, "too_large", "limit");
        admin.get("/v1/events?from=" + "9".repeat(25)).refused(400, "invalid_request", "from");
    }

    @Test
    void aStalledTenantLeavesThreadsForOtherTenantsAndTheProbes() throws IOException {
        Tenant stalled =
                TestServer.shared().node().tenant(admin.get("/v1/caller").at("/tenant"));
        Http other = TestServer.shared().newTenant();
        List<Socket> requests = new ArrayList<>();
        var holding = new CompletableFuture<Boolean>();
        var release = new CompletableFuture<Boolean>();
        var stall = CompletableFuture.runAsync(() -> stalled.read(view -> {
            holding.complete(true);
            return release.join();
        }));
        try {
            holding.join();
            while (requests.size() < THREADS) {
                requests.add(admin.connect("DELETE " + session + " HTTP/1.1", ""));
            }
            await().atMost(Duration.ofMinutes(1)).until(() -> answered(requests) == THREADS / 4);
            other.session("bob");
            other.get("/actuator/health/liveness").expect(200);
        } finally {
            release.complete(true);
            stall.join();
        }

        List<String> statuses = new ArrayList<>();
        for (Socket request : requests) {
            try (request) {
                statuses.add(new String(request.getInputStream().readAllBytes(), UTF_8).substring(9, 12));
            }
        }
        assertThat(statuses).containsOnly("200", "429");
        admin.session("ann");
    }

    private static int answered(List<Socket> requests) throws IOException {
        int count = 0;
        for (Socket request : requests) {
            count += request.getInputStream().available() > 0 ? 1 : 0;
        }
        return count;
    }

    private void holds(int limit, String field, IntFunction<Reply> call) {
        Reply atTheLimit = call.apply(limit);
        assertThat(atTheLimit.status()).as(atTheLimit.body()).isIn(200, 201);
        long events = admin.events();
        call.apply(limit + 1).refused(413, "too_large", field);
        assertThat(admin.events()).isEqualTo(events);
    }

    private static String times(int count, String element) {
        return String.join(",", Collections.nCopies(count, Http.json(element)));
    }
}
