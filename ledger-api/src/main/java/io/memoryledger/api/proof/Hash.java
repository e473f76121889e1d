package io.memoryledger.api.proof;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An immutable hash in an RFC 6962 tree over SHA-256. */
public final class Hash {
    /** The root of a tree with no leaves. */
    public static final Hash EMPTY_ROOT = new Hash(Sha256.of());

    private static final int LENGTH = 32;
    private static final byte[] LEAF_PREFIX = {0};
    private static final byte[] NODE_PREFIX = {1};

    private final byte[] bytes;

    private Hash(byte[] bytes) {
        this.bytes = bytes;
    }

    /** Wraps a hash computed earlier. Its length is checked when it is hashed or signed. */
    public static Hash fromBytes(byte[] bytes) {
        return new Hash(bytes.clone());
    }

    /** Reads what {@link #base64()} wrote. */
    public static Hash fromBase64(String text) {
        return new Hash(StrictBase64.decode(text, "A hash"));
    }

    /** Hashes a leaf's stored bytes. */
    public static Hash ofLeaf(byte[] leaf) {
        return new Hash(Sha256.of(LEAF_PREFIX, leaf));
    }

    /** Hashes two children into their parent. */
    public static Hash ofNode(Hash left, Hash right) {
        return new Hash(Sha256.of(NODE_PREFIX, left.checked().bytes, right.checked().bytes));
    }

    /** A copy of the bytes. */
    public byte[] bytes() {
        return bytes.clone();
    }

    /** The form used in checkpoints and proofs. */
    public String base64() {
        return StrictBase64.encode(bytes);
    }

    Hash checked() {
        if (bytes.length != LENGTH) {
            throw new VerificationException(
                    "Wrong number of bytes in a hash: " + VerificationException.mismatch(LENGTH, bytes.length));
        }
        return this;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Hash hash && Arrays.equals(bytes, hash.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }

    @Override
    public String toString() {
        return base64();
    }
}
