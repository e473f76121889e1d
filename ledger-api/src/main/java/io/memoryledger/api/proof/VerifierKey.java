package io.memoryledger.api.proof;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The named Ed25519 public key that checks a server's checkpoints. */
public final class VerifierKey {
    static final String ALGORITHM = "Ed25519";
    static final Pattern NAME = Pattern.compile("[^+\\p{IsWhite_Space}\\p{Cc}\\p{Cs}]+");

    private static final Pattern TEXT = Pattern.compile("(" + NAME + ")\\+([0-9a-f]{8})\\+(\\S+)");
    private static final byte ED25519_TYPE = 1;
    private static final int KEY_LENGTH = 32;
    // The JDK takes a raw key only inside RFC 8410's SubjectPublicKeyInfo.
    private static final byte[] X509_PREFIX = HexFormat.of().parseHex("302a300506032b6570032100");

    private final String name;
    private final PublicKey key;
    private final byte[] typedKey;

    VerifierKey(String name, PublicKey key) {
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException("A key needs a name with no space or plus sign");
        }
        this.name = name;
        this.key = key;
        this.typedKey = ByteBuffer.allocate(1 + KEY_LENGTH)
                .put(ED25519_TYPE)
                .put(key.getEncoded(), X509_PREFIX.length, KEY_LENGTH)
                .array();
    }

    /** Reads exactly what {@link #format()} writes. For a saved file, see {@link ProofFiles}. */
    public static VerifierKey parse(String text) {
        Matcher parts = TEXT.matcher(text);
        if (!parts.matches()) {
            // Not quoted: it may be a secret given by mistake.
            throw new VerificationException("A verifier key has the form <name>+<8 hex digits>+<base64>");
        }
        VerifierKey key =
                new VerifierKey(parts.group(1), publicKey(StrictBase64.decode(parts.group(3), "The verifier key")));
        String id = HexFormat.of().toHexDigits(key.id());
        if (!id.equals(parts.group(2))) {
            throw new VerificationException("The verifier key's id does not fit its name and key: "
                    + VerificationException.mismatch(id, parts.group(2)));
        }
        return key;
    }

    private static PublicKey publicKey(byte[] typedKey) {
        if (typedKey.length != 1 + KEY_LENGTH || typedKey[0] != ED25519_TYPE) {
            throw new VerificationException("The verifier key is not an Ed25519 key");
        }
        ByteBuffer x509 = ByteBuffer.allocate(X509_PREFIX.length + KEY_LENGTH);
        x509.put(X509_PREFIX).put(typedKey, 1, KEY_LENGTH);
        try {
            return KeyFactory.getInstance(ALGORITHM).generatePublic(new X509EncodedKeySpec(x509.array()));
        } catch (GeneralSecurityException e) {
            throw new VerificationException("The verifier key is unusable: " + e.getMessage());
        }
    }

    /** The signer's name, which is one for a server and is not a log's origin. */
    public String name() {
        return name;
    }

    /** Returns {@code NAME+hex(keyId)+base64(0x01 || public key)}. */
    public String format() {
        return label() + "+" + StrictBase64.encode(typedKey);
    }

    int id() {
        return ByteBuffer.wrap(Sha256.of((name + "\n").getBytes(UTF_8), typedKey))
                .getInt();
    }

    String label() {
        return label(name, id());
    }

    static String label(String name, int id) {
        return name + "+" + HexFormat.of().toHexDigits(id);
    }

    boolean accepts(byte[] message, byte[] signature) {
        try {
            Signature verifier = Signature.getInstance(ALGORITHM);
            verifier.initVerify(key);
            verifier.update(message);
            // Some JDK 17 builds ignore bytes after the signature's two halves.
            return signature.length == 2 * KEY_LENGTH && verifier.verify(signature);
        } catch (GeneralSecurityException malformed) {
            return false;
        }
    }

    @Override
    public String toString() {
        return format();
    }
}
