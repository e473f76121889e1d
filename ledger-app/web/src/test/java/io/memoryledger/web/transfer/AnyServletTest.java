package io.memoryledger.web.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.memoryledger.api.LedgerException;
import io.memoryledger.core.input.Limits;
import io.memoryledger.web.http.Http;
import io.memoryledger.web.request.Problem;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.catalina.core.StandardContext;
import org.apache.coyote.AbstractProtocol;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServer;

/** A servlet that knows nothing of this package, on a server with two threads. */
class AnyServletTest {
    private static final BlockingQueue<OpenReply> OPEN = new LinkedBlockingQueue<>();
    private static final Semaphore ARRIVED = new Semaphore(0);
    private static final Semaphore CLIENT_LEFT = new Semaphore(0);
    private static StandardContext servlets;
    private static WebServer server;
    private static Http client;

    private final List<Socket> sockets = new ArrayList<>();

    private static final class Echo extends HttpServlet {
        private static final long serialVersionUID = 1;

        @Override
        protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
            if (request.getRequestURI().startsWith("/open")) {
                OPEN.add(OpenReply.to(request));
            }
            if (request.getRequestURI().endsWith("/streamed")) {
                HeldReply.stream(request);
            }
            if (request.getRequestURI().contains("/slow")) {
                ARRIVED.release();
                CLIENT_LEFT.acquireUninterruptibly();
                response.getOutputStream().write(new byte[1 << 20]);
            }
            try {
                request.getInputStream().transferTo(response.getOutputStream());
            } catch (LedgerException refusal) {
                if (!request.getRequestURI().equals("/answers")) {
                    throw refusal;
                }
                Problem.of(refusal).send(response);
            }
        }
    }

    @BeforeAll
    static void start() {
        var factory = new TomcatServletWebServerFactory(0);
        factory.setAddress(InetAddress.getLoopbackAddress());
        new ExchangeValve(Limits.DEFAULT, 1 << 30, request -> new Sender(true, "acme")).addTo(factory);
        factory.addConnectorCustomizers(
                connector -> ((AbstractProtocol<?>) connector.getProtocolHandler()).setMaxThreads(2));
        factory.addConnectorCustomizers(connector -> connector.setProperty("continueResponseTiming", "onRead"));
        factory.addContextCustomizers(context -> servlets = (StandardContext) context);
        server = factory.getWebServer(
                context -> context.addServlet("echo", new Echo()).addMapping("/*"));
        server.start();
        client = new Http("http://127.0.0.1:" + server.getPort(), "any");
    }

    @AfterAll
    static void stop() {
        server.stop();
        server.destroy();
    }

    @AfterEach
    void hangUp() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    @Test
    void itGetsWholeBodiesWhileOthersStallInSendingOrInReading() throws IOException {
        String large = "x".repeat(8 << 20);
        for (int i = 0; i < 3; i++) {
            sockets.add(client.connect("POST /a HTTP/1.1\r\nContent-Length: 100", "{"));
            sockets.add(client.connect("POST /a HTTP/1.1\r\nContent-Length: " + large.length(), large));
        }

        assertThat(client.post("/b", "a whole body").expect(200).body()).isEqualTo("a whole body");
        assertThat(sockets.get(1).getInputStream().readAllBytes()).hasSizeGreaterThan(large.length());
        client.post("/b", large + large + "x").refused(413, "too_large");
    }

    /** A request that Tomcat still counted would hold up every stop, and keep its reply's room. */
    @ParameterizedTest
    @ValueSource(strings = {"/slow", "/slow/streamed", "/open/slow"})
    void aClientThatLeavesBeforeItsReplyLeavesNothingBehind(String path) throws Exception {
        for (String afterHeaders : List.of("0\r\n\r\n", "2\r\n\r\n{}", "20000\r\n\r\n" + "x".repeat(20_000))) {
            try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.getPort())) {
                socket.setSoLinger(true, 0);
                socket.getOutputStream()
                        .write(("POST " + path + " HTTP/1.1\r\nHost: a\r\nContent-Length: " + afterHeaders)
                                .getBytes(UTF_8));
                assertThat(ARRIVED.tryAcquire(1, TimeUnit.MINUTES)).isTrue();
            }
            CLIENT_LEFT.release();

            OpenReply open = OPEN.poll();
            await().until(() -> open == null || !open.write(new byte[1]));
            await().until(() -> servlets.getInProgressAsyncCount() == 0);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"Expect: 100-continue\r\nContent-Length: 9999999999", "Content-Length: 9999999999"})
    void aClientThatLeavesAtItsRefusalLeavesNothingBehind(String headers) throws IOException {
        for (int i = 0; i < 100; i++) {
            try (Socket socket = client.connect("POST /answers HTTP/1.1\r\n" + headers, "")) {
                socket.setSoLinger(true, 0);
                assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
                        .isEqualTo("HTTP/1.1 413");
            }
        }

        await().until(() -> servlets.getInProgressAsyncCount() == 0);
    }

    @Test
    void openRepliesHoldNoThreadAndTellTheirWriterOfAClientThatLeft() throws Exception {
        List<OpenReply> replies = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            sockets.add(client.connect("POST /open HTTP/1.1\r\nContent-Length: 5", "first"));
            replies.add(OPEN.poll(1, TimeUnit.MINUTES));
        }
        client.post("/b", "{}").expect(200);

        assertThat(replies.get(0).write("second".getBytes(UTF_8))).isTrue();
        var lines = new BufferedReader(new InputStreamReader(sockets.get(0).getInputStream(), UTF_8))
                .lines()
                .iterator();
        while (!lines.next().endsWith("second")) {
            assertThat(lines.hasNext()).isTrue();
        }
        replies.get(0).end();
        assertThat(lines).toIterable().containsExactly("0", "");

        replies.get(1).breakOff();
        assertThat(new String(sockets.get(1).getInputStream().readAllBytes(), UTF_8))
                .doesNotEndWith("\n0\r\n\r\n");

        sockets.get(2).close();
        await().atMost(Duration.ofMinutes(1)).until(() -> !replies.get(2).write(new byte[1]));
        client.post("/b", "{}").expect(200);
    }
}
