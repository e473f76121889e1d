package io.memoryledger.server.serve;

import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.Permission;
import java.time.Duration;
import java.util.List;

/** Reports and refuses every connection and name look-up that Java code in its JVM attempts, and allows all else. */
@SuppressWarnings("removal") // Nothing else in the JDK can refuse a connection before it is made.
public final class OutboundGuard extends SecurityManager {
    static final String REPORT = "OUTBOUND ";

    static List<String> jvmOptions() throws IOException {
        return List.of(
                "-Djava.security.manager=" + OutboundGuard.class.getName(),
                "-Dguard.host=" + InetAddress.getLocalHost().getHostName());
    }

    @Override
    public void checkPermission(Permission permission) {}

    @Override
    public void checkPermission(Permission permission, Object context) {}

    @Override
    public void checkConnect(String host, int port) {
        boolean looksItselfUp = port == -1
                && (host.equals("localhost")
                        || host.equals("127.0.0.1")
                        || host.equals(System.getProperty("guard.host")));
        if (!looksItselfUp) {
            System.out.println(REPORT.concat(host).concat(":").concat(String.valueOf(port)));
            throw new SecurityException("outbound connections are refused");
        }
    }

    @Override
    public void checkConnect(String host, int port, Object context) {
        checkConnect(host, port);
    }

    /** Calls a URL with both of the JDK's clients, so that a test can see the guard work. */
    public static void main(String[] url) throws IOException, InterruptedException {
        URI target = URI.create(url[0]);
        try {
            target.toURL().openStream().close();
        } catch (SecurityException refused) {
            HttpClient.newHttpClient()
                    .send(
                            HttpRequest.newBuilder(target)
                                    .timeout(Duration.ofSeconds(20))
                                    .build(),
                            HttpResponse.BodyHandlers.discarding());
        }
    }
}
