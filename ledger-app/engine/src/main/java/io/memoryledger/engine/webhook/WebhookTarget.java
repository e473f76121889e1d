package io.memoryledger.engine.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.net.http.HttpRequest;
import java.security.GeneralSecurityException;
import java.util.Base64;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Where webhooks go, and the secret that signs them. Either may be confidential, so no message shows them. */
public final class WebhookTarget {
    public static final String SECRET_VARIABLE = "LEDGER_WEBHOOK_SECRET";
    private static final String PREFIX = "whsec_";
    private static final String ALGORITHM = "HmacSHA256";

    private final URI url;
    private final SecretKeySpec key;

    /** @throws IllegalArgumentException if either cannot be used */
    public WebhookTarget(String url, @Nullable String secret) {
        this.url = urlOf(url);
        this.key = keyOf(requireNonNullElse(secret, "").strip());
    }

    URI url() {
        return url;
    }

    /** The value of {@code webhook-signature}. */
    String sign(String id, long epochSecond, String body) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(key);
            return "v1,"
                    + Base64.getEncoder()
                            .encodeToString(mac.doFinal((id + "." + epochSecond + "." + body).getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every JDK has " + ALGORITHM, e);
        }
    }

    @SuppressWarnings("UnusedException") // The cause quotes the URL.
    private static URI urlOf(String text) {
        String problem = "--webhook must be an http or https URL, with no user name or password in it";
        try {
            URI url = HttpRequest.newBuilder(URI.create(text)).build().uri();
            if (url.getUserInfo() != null) {
                throw new IllegalArgumentException(problem);
            }
            return url;
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(problem);
        }
    }

    private static SecretKeySpec keyOf(String secret) {
        try {
            return new SecretKeySpec(
                    Base64.getDecoder().decode(secret.startsWith(PREFIX) ? secret.substring(PREFIX.length()) : secret),
                    ALGORITHM);
        } catch (IllegalArgumentException emptyOrNotBase64) {
            throw new IllegalArgumentException(
                    "--webhook needs " + SECRET_VARIABLE + ", as " + PREFIX + " and base64; make one with: echo "
                            + PREFIX + "$(openssl rand -base64 32)",
                    emptyOrNotBase64);
        }
    }
}
