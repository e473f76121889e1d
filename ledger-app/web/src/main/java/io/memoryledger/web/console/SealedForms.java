package io.memoryledger.web.console;

import io.memoryledger.api.Json;
import io.memoryledger.api.RefusalCode;
import java.util.Base64;
import javax.crypto.spec.SecretKeySpec;
import org.springframework.security.crypto.encrypt.AesGcmBytesEncryptor;
import org.springframework.security.crypto.encrypt.BytesEncryptor;

/**
 * Carries a form in an address, encrypted for one sign-in. So Back, reloading and paging work as on any page, and the
 * form's words are in no history or access log.
 */
final class SealedForms {
    static final String FIELD = "form";

    /** It has to fit the server's limit on headers. */
    private static final int LONGEST = 32 << 10;

    private final BytesEncryptor encryptor;

    SealedForms(byte[] key) {
        encryptor = AesGcmBytesEncryptor.withSecretKey(new SecretKeySpec(key, "AES"))
                .build();
    }

    String address(String path, Form form) {
        String sealed = Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(encryptor.encrypt(Json.STRICT.writeValueAsBytes(form)));
        if (sealed.length() > LONGEST) {
            throw RefusalCode.TOO_LARGE.because("the form has too much text for the console; use the command line");
        }
        return path + "?" + FIELD + "=" + sealed;
    }

    /** The request's fields, over those that its address carries. What another sign-in sealed is an empty form. */
    Form open(Form sent) {
        String sealed = sent.optional(FIELD);
        if (sealed == null) {
            return sent;
        }
        try {
            return sent.over(Json.STRICT.readValue(
                    encryptor.decrypt(Base64.getUrlDecoder().decode(sealed)), Form.class));
        } catch (RuntimeException notOurs) {
            // The library has no one exception for bytes that it did not make.
            return sent;
        }
    }
}
