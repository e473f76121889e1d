package io.memoryledger.web.http;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.SignatureException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.ssl.pem.PemContent;

/** Where and how a server listens. */
public record HttpOptions(String host, int port, @Nullable Tls tls) {
    /** A free port on the loopback address, without TLS. */
    public static final HttpOptions ANY_PORT = new HttpOptions("127.0.0.1", 0, null);

    /** PEM files: the certificate with its chain, and its private key. */
    public record Tls(Path certificate, Path key) {
        private static final Map<String, String> SIGNATURES =
                Map.of("RSA", "SHA256withRSA", "EC", "SHA256withECDSA", "EdDSA", "EdDSA");

        /** Tomcat would start with another certificate's key, and then fail every handshake without a word. */
        void checkPair() throws IOException, GeneralSecurityException {
            PublicKey certified =
                    PemContent.load(certificate).getCertificates().get(0).getPublicKey();
            PrivateKey own = requireNonNull(PemContent.load(key).getPrivateKey());
            String algorithm = SIGNATURES.get(own.getAlgorithm());
            if (algorithm == null) {
                return;
            }
            Signature signature = Signature.getInstance(algorithm);
            signature.initSign(own);
            byte[] signed = signature.sign();
            try {
                signature.initVerify(certified);
                if (signature.verify(signed)) {
                    return;
                }
            } catch (InvalidKeyException | SignatureException ofAnotherKind) {
                // It is not the certificate's key either.
            }
            throw new InvalidKeyException("the key does not belong to the first certificate");
        }
    }

    String[] asSpringArguments() {
        List<String> arguments = new ArrayList<>(List.of("--server.address=" + host, "--server.port=" + port));
        // DEBUG or TRACE in the environment is meant for some other program, and would have Spring log requests.
        arguments.addAll(List.of("--debug=false", "--trace=false"));
        // Slow clients are kept apart by connection, and HTTP/2 has many requests on one.
        arguments.add("--server.http2.enabled=false");
        if (tls != null) {
            arguments.add("--server.ssl.certificate=" + tls.certificate().toUri());
            arguments.add("--server.ssl.certificate-private-key=" + tls.key().toUri());
        }
        return arguments.toArray(String[]::new);
    }
}
