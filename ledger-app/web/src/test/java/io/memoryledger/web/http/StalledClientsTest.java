package io.memoryledger.web.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StalledClientsTest {
    private static final int MORE_THAN_THE_THREADS = 410;
    private static final String JSON = "\r\nContent-Type: application/json";

    private final Http tenant = TestServer.shared().newTenant();
    private final Http other = TestServer.shared().newTenant();
    private final List<Socket> stalled = new ArrayList<>();

    @AfterEach
    void hangUp() throws IOException {
        for (Socket socket : stalled) {
            socket.close();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "POST /v1/sources HTTP/1.1\r\nContent-Length: 100",
                "POST /v1/sources HTTP/1.1\r\nContent-Length: 1000000",
                "POST /mcp HTTP/1.1\r\nTransfer-Encoding: chunked",
                "POST /console/sign-in HTTP/1.1\r\nContent-Type: application/x-www-form-urlencoded\r\nContent-Length: 99",
                "GET /no/such/path HTTP/1.1\r\nContent-Length: 100"
            })
    void bodiesThatStallWithNoKeyHoldNoThread(String start) throws IOException {
        Socket waiting = tenant.connect("POST /v1/sessions HTTP/1.1\r\nContent-Length: 17" + JSON, "{");
        stalled.add(waiting);
        for (int i = 0; i < MORE_THAN_THE_THREADS; i++) {
            stalled.add(tenant.withKey("none").connect(start, "1"));
        }

        othersAreServed();

        // Had the others needed a time-out to get their turn, this older request would have met it first.
        assertThat(finish(waiting, "\"subject\":\"ann\"}")).startsWith("HTTP/1.1 201");
    }

    @Test
    void aTenantsStalledUploadsTakeNoRoomForBytesThatTheyHaveNotSent() throws IOException {
        int length = 16 << 20;
        for (int i = 0; i < 64; i++) {
            stalled.add(tenant.connect(
                    "POST /v1/sessions HTTP/1.1\r\nContent-Length: " + length + JSON, " ".repeat(17_000)));
        }

        othersAreServed();

        assertThat(finish(stalled.get(0), " ".repeat(length - 17_017) + "{\"subject\":\"ann\"}"))
                .startsWith("HTTP/1.1 201");
    }

    private void othersAreServed() {
        other.get("/actuator/health/liveness").expect(200);
        other.post("/v1/sources", "{'id':'a','text':'%s'}", "word ".repeat(40_000))
                .expect(201);
    }

    private static String finish(Socket request, String rest) throws IOException {
        request.getOutputStream().write(rest.getBytes(UTF_8));
        return new String(request.getInputStream().readAllBytes(), UTF_8);
    }
}
