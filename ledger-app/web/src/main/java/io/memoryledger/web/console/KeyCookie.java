package io.memoryledger.web.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import java.util.UUID;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseCookie;
import org.springframework.web.util.WebUtils;

/**
 * The signed-in key, encrypted with the server's secret. Every node can open it. The key inside is
 * checked on each request, and the cookie cannot be turned back into a key for the API.
 */
final class KeyCookie {
    static final String NAME = "ledger-console";
    static final Duration LIFETIME = Duration.ofHours(8);

    private static final byte[] VERSION = {2};
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;

    private final SecureRandom random = new SecureRandom();
    private final SecretKeySpec sealingKey;
    private final Clock clock;

    /** What a cookie holds. */
    record SignIn(String id, String key) {
        static SignIn withNewId(String key) {
            return new SignIn(UUID.randomUUID().toString(), key);
        }
    }

    KeyCookie(byte[] sealingKey, Clock clock) {
        this.sealingKey = new SecretKeySpec(sealingKey, "AES");
        this.clock = clock;
    }

    void set(HttpServletRequest request, HttpServletResponse response, SignIn signIn) {
        send(request, response, ResponseCookie.from(NAME, encrypt(signIn)));
    }

    void clear(HttpServletRequest request, HttpServletResponse response) {
        send(request, response, ResponseCookie.from(NAME, "").maxAge(0));
    }

    Optional<SignIn> in(HttpServletRequest request) {
        return Optional.ofNullable(WebUtils.getCookie(request, NAME))
                .map(Cookie::getValue)
                .flatMap(this::open);
    }

    String encrypt(SignIn signIn) {
        byte[] nonce = new byte[NONCE_BYTES];
        random.nextBytes(nonce);
        byte[] plain = (clock.instant().plus(LIFETIME).getEpochSecond() + " " + signIn.id() + " " + signIn.key())
                .getBytes(UTF_8);
        try {
            byte[] encrypted = cipher(Cipher.ENCRYPT_MODE, nonce).doFinal(plain);
            return Base64.getUrlEncoder()
                    .withoutPadding()
                    .encodeToString(ByteBuffer.allocate(NONCE_BYTES + encrypted.length)
                            .put(nonce)
                            .put(encrypted)
                            .array());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("the JDK lacks AES-GCM", e);
        }
    }

    /** Empty if it has lapsed, was altered, or is another ledger's. */
    Optional<SignIn> open(String value) {
        try {
            byte[] bytes = Base64.getUrlDecoder().decode(value);
            if (bytes.length < NONCE_BYTES + TAG_BITS / Byte.SIZE) {
                return Optional.empty();
            }
            byte[] plain = cipher(Cipher.DECRYPT_MODE, Arrays.copyOf(bytes, NONCE_BYTES))
                    .doFinal(bytes, NONCE_BYTES, bytes.length - NONCE_BYTES);
            String[] parts = new String(plain, UTF_8).split(" ", 3);
            boolean lapsed = clock.instant().getEpochSecond() >= Long.parseLong(parts[0]);
            return lapsed ? Optional.empty() : Optional.of(new SignIn(parts[1], parts[2]));
        } catch (GeneralSecurityException | IllegalArgumentException notOurs) {
            return Optional.empty();
        }
    }

    private Cipher cipher(int mode, byte[] nonce) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, sealingKey, new GCMParameterSpec(TAG_BITS, nonce));
        cipher.updateAAD(VERSION);
        return cipher;
    }

    private static void send(
            HttpServletRequest request, HttpServletResponse response, ResponseCookie.ResponseCookieBuilder cookie) {
        response.addHeader(
                HttpHeaders.SET_COOKIE,
                cookie.path("/")
                        .httpOnly(true)
                        .sameSite("Strict")
                        .secure(request.isSecure())
                        .build()
                        .toString());
    }
}
