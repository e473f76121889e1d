package io.memoryledger.core.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.core.content.Content;
import io.memoryledger.core.content.Contents;
import io.memoryledger.core.content.Hasher;
import io.memoryledger.core.state.StoredModel;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;

/** A tenant's key for its model, encrypted so that neither the database, a backup nor an auditor has it. */
public record ModelKeys(Hasher hasher) {
    static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;

    Content.OfText encrypt(String key, byte[] nonce) {
        byte[] encrypted = run(Cipher.ENCRYPT_MODE, nonce, key.getBytes(UTF_8));
        return new Content.OfText(
                HexFormat.of().formatHex(nonce) + HexFormat.of().formatHex(encrypted));
    }

    /** Empty if the tenant has none, or a restore has lost it. */
    public Optional<String> read(StoredModel model, Contents contents) {
        return Optional.ofNullable(model.key())
                .flatMap(sequence -> contents.find(sequence, Content.OfText.class))
                .map(stored -> HexFormat.of().parseHex(stored.text()))
                .map(bytes -> run(
                        Cipher.DECRYPT_MODE,
                        Arrays.copyOf(bytes, NONCE_BYTES),
                        Arrays.copyOfRange(bytes, NONCE_BYTES, bytes.length)))
                .map(plain -> new String(plain, UTF_8));
    }

    private byte[] run(int mode, byte[] nonce, byte[] input) {
        try {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            cipher.init(mode, hasher.cipherKey("model key"), new GCMParameterSpec(TAG_BITS, nonce));
            return cipher.doFinal(input);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("the model's key does not open under this server's secret", e);
        }
    }
}
