package io.memoryledger.api.client;

import static io.memoryledger.api.client.ScriptedServer.HANG_UP;
import static io.memoryledger.api.client.ScriptedServer.answer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpHandler;
import io.memoryledger.api.Call;
import io.memoryledger.api.Ledger;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.Permission;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.AskGate;
import io.memoryledger.api.command.CreateKey;
import io.memoryledger.api.command.CreateTenant;
import io.memoryledger.api.command.Recall;
import io.memoryledger.api.command.RetractMemory;
import io.memoryledger.api.model.Status;
import io.memoryledger.api.query.GetCaller;
import io.memoryledger.api.query.ListMemories;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class LedgerClientTest {
    private static final HttpHandler OK = answer(200, "{\"id\":\"x\",\"addedLater\":true}");
    private static final HttpHandler UNAVAILABLE = answer(503, "{\"code\":\"unavailable\",\"detail\":\"busy\"}");

    @Test
    void anIdWithAnyCharactersStaysOneSegmentOrOneParameter() throws IOException {
        try (var server = new ScriptedServer(OK)) {
            server.client().call(new RetractMemory("a/b c+{id}", "é?#%"), String.class);
            server.client().call(new ListMemories("a&b=退", Status.ACTIVE, null, 5, null), String.class);
            assertThat(server.requests)
                    .containsExactly(
                            "DELETE /v1/sessions/a%2Fb%20c%2B%7Bid%7D/memories/%C3%A9%3F%23%25",
                            "GET /v1/memories?subject=a%26b%3D%E9%80%80&status=active&limit=5");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " ", ".", "..", "\uD83D"})
    void anIdThatWouldNameSomethingElseIsNeverSent(String id) throws IOException {
        try (var server = new ScriptedServer(OK)) {
            assertThatThrownBy(() -> server.client().call(new RetractMemory("session", id)))
                    .isInstanceOf(LedgerException.class);
            assertThat(server.requests).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " "})
    void aBlankFilterIsNeverSentAsNoFilter(String subject) throws IOException {
        try (var server = new ScriptedServer(OK)) {
            var everyone = new ListMemories(subject, null, null, null, null);
            assertRefused(server.client(), everyone, RefusalCode.INVALID_REQUEST, "subject must not be blank");
            assertThat(server.requests).isEmpty();
        }
    }

    @Test
    void halfAnEmojiReachesTheServerAsItIsForItToRefuse() throws IOException {
        try (var server = new ScriptedServer(OK)) {
            server.client().call(new CreateTenant("a\uD83Db\uD83D"));
            assertThat(server.requests)
                    .containsExactly("POST /v1/tenants {\"id\":\"a\\uD83Db\\uD83D\",\"replaceKey\":false}");
        }
    }

    @Test
    void aRefusalKeepsItsCodeAndIsNotRetried() throws IOException {
        try (var server =
                new ScriptedServer(answer(409, "{\"code\":\"session_closed\",\"detail\":\"it is closed\"}"))) {
            assertRefused(server.client(), Recall.of("s", null), RefusalCode.SESSION_CLOSED, "it is closed");
            assertThat(server.requests).hasSize(1);
        }
    }

    @Test
    void aSafeCallOutlastsALostConnectionAndAnUnavailableServer() throws IOException {
        try (var server = new ScriptedServer(HANG_UP, UNAVAILABLE, OK)) {
            assertThat(server.client()
                            .call(AskGate.of("s", "ref", "pay", Map.of()))
                            .id())
                    .isEqualTo("x");
            assertThat(server.requests).hasSize(3).containsOnly(server.requests.get(0));
        }
    }

    static List<Call<?>> unsafeCalls() {
        return List.of(
                new CreateTenant("t"),
                new CreateKey("k", List.of(Permission.ACT), null),
                AskGate.of("s", null, "pay", Map.of()));
    }

    @ParameterizedTest
    @MethodSource("unsafeCalls")
    void aCallThatMustNotHappenTwiceIsRepeatedOnlyIfTheServerDidNotAct(Call<?> call) throws IOException {
        try (var server = new ScriptedServer(HANG_UP, UNAVAILABLE, answer(429, ""), OK)) {
            assertRefused(server.client(), call, RefusalCode.UNAVAILABLE, "the outcome is unknown");
            assertRefused(server.client(), call, RefusalCode.UNAVAILABLE, "busy");
            assertThat(server.client().call(call)).isNotNull();
            assertThat(server.requests).hasSize(4);
        }
    }

    @Test
    void itWaitsAsLongAsTheServerAsksButNotWithoutBound() throws IOException {
        try (var server =
                new ScriptedServer(answer(429, "", "Retry-After", "1"), answer(429, "", "Retry-After", "3600"))) {
            long start = System.nanoTime();
            assertRefused(server.client(), new GetCaller(), RefusalCode.RATE_LIMITED, "429");
            assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofSeconds(1));
            assertThat(server.requests).hasSize(2);
        }
    }

    @Test
    void anAttemptThatMayHaveActedIsNotReportedAsOneThatWasRefused() throws IOException {
        try (var server = new ScriptedServer(HANG_UP, answer(429, ""))) {
            assertRefused(
                    server.client().withAttempts(2),
                    new RetractMemory("s", "m"),
                    RefusalCode.UNAVAILABLE,
                    "the outcome is unknown");
        }
    }

    @Test
    void attemptsAreBounded() throws IOException {
        try (var server = new ScriptedServer(answer(502, "<html>Bad gateway</html>"))) {
            assertRefused(server.client().withAttempts(2), new GetCaller(), RefusalCode.UNAVAILABLE, "502");
            assertThat(server.requests).hasSize(2);
        }
    }

    @Test
    void aReplyThatStallsAfterItsHeadersTimesOut() throws IOException {
        try (var server = new ScriptedServer(exchange -> exchange.sendResponseHeaders(200, 100))) {
            LedgerClient client =
                    server.client().withTimeout(Duration.ofMillis(200)).withAttempts(1);
            assertRefused(client, new GetCaller(), RefusalCode.UNAVAILABLE, "timed out");
        }
    }

    @Test
    void aRedirectIsNotFollowed() throws IOException {
        try (var server = new ScriptedServer(answer(307, "", "Location", "/elsewhere"))) {
            assertRefused(server.client(), new GetCaller(), RefusalCode.UNAVAILABLE, "redirect");
            assertThat(server.requests).containsExactly("GET /v1/caller");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"<html>SECRET</html>", "null", ""})
    void anotherProgramsReplyIsAFailure(String reply) throws IOException {
        try (var server = new ScriptedServer(answer(200, reply))) {
            assertRefused(server.client(), new GetCaller(), RefusalCode.UNAVAILABLE, "check the URL");
        }
    }

    @Test
    void aMistakenKeyOrUrlIsNotQuoted() {
        assertThatThrownBy(() -> LedgerClient.of("http://ledger.invalid", "SECRET\nmore"))
                .hasMessageNotContaining("SECRET");
        assertThatThrownBy(() -> LedgerClient.of("http://me:SECRET@ledger.invalid", "k"))
                .hasMessageNotContaining("SECRET");
        assertThatThrownBy(() -> LedgerClient.of("SECRET key", "k")).hasMessageNotContaining("SECRET");
    }

    @Test
    void aDownloadStreamsAndFailsIfItIsCutShort() throws IOException {
        HttpHandler cut = exchange -> {
            exchange.sendResponseHeaders(200, 100);
            exchange.getResponseBody().write(new byte[10]);
            exchange.getResponseBody().flush();
            throw new IOException("the connection is dropped");
        };
        try (var server =
                new ScriptedServer(answer(200, "bytes"), answer(403, "{\"detail\":\"operator only\"}"), cut)) {
            LedgerClient client = server.client().withAttempts(1);
            try (InputStream whole = client.download("/v1/backup")) {
                assertThat(whole).hasContent("bytes");
            }
            assertThatThrownBy(() -> client.download("/v1/backup")).hasMessage("operator only");
            assertThatThrownBy(() -> client.download("/v1/backup").readAllBytes())
                    .isInstanceOfAny(IOException.class, LedgerException.class);
        }
    }

    private static void assertRefused(Ledger client, Call<?> call, RefusalCode code, String naming) {
        assertThatThrownBy(() -> client.call(call))
                .hasMessageContaining(naming)
                .hasMessageNotContaining("SECRET")
                .isInstanceOfSatisfying(LedgerException.class, refusal -> assertThat(refusal.code())
                        .isEqualTo(code));
    }
}
