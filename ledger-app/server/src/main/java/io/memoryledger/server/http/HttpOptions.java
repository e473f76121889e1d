package io.memoryledger.server.http;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where and how a server listens. */
public record HttpOptions(String host, int port, @Nullable Tls tls) {
    /** A free port on the loopback address, without TLS. */
    public static final HttpOptions ANY_PORT = new HttpOptions("127.0.0.1", 0, null);

    /** PEM files: the certificate with its chain, and its private key. */
    public record Tls(Path certificate, Path key) {}

    String[] asSpringArguments() {
        List<String> arguments = new ArrayList<>(List.of("--server.address=" + host, "--server.port=" + port));
        if (tls != null) {
            arguments.add("--server.ssl.certificate=" + tls.certificate().toUri());
            arguments.add("--server.ssl.certificate-private-key=" + tls.key().toUri());
        }
        return arguments.toArray(String[]::new);
    }
}
