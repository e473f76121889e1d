package io.memoryledger.api.proof;

import static io.memoryledger.api.proof.VerifierKey.ALGORITHM;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.spec.PKCS8EncodedKeySpec;

/** The secret with which a server signs checkpoints. */
public final class SigningKey {
    private static final String VERSION = "ledger-signing-key-v1";

    private final VerifierKey verifierKey;
    private final PrivateKey key;

    private SigningKey(VerifierKey verifierKey, PrivateKey key) {
        this.verifierKey = verifierKey;
        this.key = key;
    }

    /** Makes a new key. The name holds no space or plus sign. */
    public static SigningKey generate(String name) {
        try {
            KeyPair pair = KeyPairGenerator.getInstance(ALGORITHM).generateKeyPair();
            return new SigningKey(new VerifierKey(name, pair.getPublic()), pair.getPrivate());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JDK cannot make Ed25519 keys", e);
        }
    }

    /** Reads what {@link #formatSecret()} wrote, and checks that its two halves belong together. */
    public static SigningKey parse(String secret) {
        String[] parts = secret.strip().split(" ", -1);
        if (parts.length != 3 || !parts[0].equals(VERSION)) {
            throw new VerificationException("Not a signing key of the format " + VERSION);
        }
        var pkcs8 = new PKCS8EncodedKeySpec(StrictBase64.decode(parts[2], "The signing key"));
        SigningKey key;
        try {
            PrivateKey privateKey = KeyFactory.getInstance(ALGORITHM).generatePrivate(pkcs8);
            key = new SigningKey(VerifierKey.parse(parts[1]), privateKey);
        } catch (GeneralSecurityException e) {
            throw new VerificationException("The signing key is damaged: " + e.getMessage());
        }
        byte[] probe = VERSION.getBytes(UTF_8);
        if (!key.verifierKey.accepts(probe, key.sign(probe))) {
            throw new VerificationException("The signing key does not match its verifier key");
        }
        return key;
    }

    /** One line that holds the secret, for the server's key folder. */
    public String formatSecret() {
        return VERSION + " " + verifierKey.format() + " " + StrictBase64.encode(key.getEncoded());
    }

    /** The public half. */
    public VerifierKey verifierKey() {
        return verifierKey;
    }

    byte[] sign(byte[] message) {
        try {
            Signature signer = Signature.getInstance(ALGORITHM);
            signer.initSign(key);
            signer.update(message);
            return signer.sign();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JDK cannot sign with Ed25519", e);
        }
    }
}
