package io.memoryledger.web.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.memoryledger.core.input.Limits;
import io.memoryledger.web.http.Http;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import org.apache.coyote.AbstractProtocol;
import org.junit.jupiter.api.Test;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServer;

/** A servlet that knows nothing of this package, on a server with two threads. */
class AnyServletTest {
    private static final class Echo extends HttpServlet {
        private static final long serialVersionUID = 1;

        @Override
        protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
            request.getInputStream().transferTo(response.getOutputStream());
        }
    }

    @Test
    void itGetsWholeBodiesWhileOthersStallInSendingOrInReading() throws IOException {
        var factory = new TomcatServletWebServerFactory(0);
        factory.setAddress(InetAddress.getLoopbackAddress());
        new ExchangeValve(Limits.DEFAULT, 1 << 30, request -> new Sender(true, "acme")).addTo(factory);
        factory.addConnectorCustomizers(
                connector -> ((AbstractProtocol<?>) connector.getProtocolHandler()).setMaxThreads(2));
        WebServer server = factory.getWebServer(
                context -> context.addServlet("echo", new Echo()).addMapping("/*"));
        server.start();
        List<Socket> stalled = new ArrayList<>();
        try {
            Http client = new Http("http://127.0.0.1:" + server.getPort(), "any");
            String large = "x".repeat(8 << 20);
            for (int i = 0; i < 3; i++) {
                stalled.add(client.connect("POST /a HTTP/1.1\r\nContent-Length: 100", "{"));
                stalled.add(client.connect("POST /a HTTP/1.1\r\nContent-Length: " + large.length(), large));
            }

            assertThat(client.post("/b", "a whole body").expect(200).body()).isEqualTo("a whole body");
            assertThat(stalled.get(1).getInputStream().readAllBytes()).hasSizeGreaterThan(large.length());
            client.post("/b", large + large + "x").refused(413, "too_large");
        } finally {
            for (Socket socket : stalled) {
                socket.close();
            }
            server.stop();
            server.destroy();
        }
    }
}
