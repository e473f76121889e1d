package io.memoryledger.engine.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.Json;
import io.memoryledger.api.proof.Sha256;
import io.memoryledger.engine.store.ServerSecret;
import io.memoryledger.engine.store.StorageException;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import tools.jackson.core.JacksonException;

/**
 * The envelope of a backup: a title line, a header, the encrypted frames, and a trailer with the SHA-256 of all that and
 * an HMAC of the SHA-256. The first lets anyone see damage, and the second shows that this ledger wrote it.
 */
public final class BackupFile {
    private static final String TITLE = "memory-ledger backup ";
    static final byte[] FIRST_LINE = (TITLE + "1\n").getBytes(UTF_8);
    private static final int HASH_BYTES = 32;

    /**
     * What a restore can read before it has the secrets.
     *
     * @param secret the fingerprint of the server's secret
     * @param iv the first counter block, in hexadecimal
     */
    record Header(Instant takenAt, String verifierKey, String secret, String iv) {}

    private final Path path;
    private final byte[] digest;
    private final byte[] mac;

    private BackupFile(Path path, byte[] digest, byte[] mac) {
        this.path = path;
        this.digest = digest;
        this.mac = mac;
    }

    /** Reads the whole file once, and refuses it unless it is whole. This takes no secret. */
    public static BackupFile open(Path path) throws IOException {
        if (Files.isDirectory(path)) {
            throw new StorageException(path + " is a folder, and not a backup");
        }
        MessageDigest actual = Sha256.newDigest();
        try (DigestInputStream in = new DigestInputStream(Files.newInputStream(path), actual)) {
            byte[] line = in.readNBytes(FIRST_LINE.length);
            if (!Arrays.equals(line, FIRST_LINE)) {
                throw new StorageException(path
                        + (new String(line, UTF_8).startsWith(TITLE)
                                ? " is a backup in another format, or was changed by a copy in text mode"
                                : " is not a backup made by 'ledger backup'"));
            }
            long left = Files.size(path) - line.length - 2 * HASH_BYTES;
            for (int read = 1; left > 0 && read > 0; left -= read) {
                read = in.readNBytes((int) Math.min(left, 1 << 16)).length;
            }
            byte[] digest = actual.digest();
            if (left != 0 || !Arrays.equals(digest, in.readNBytes(HASH_BYTES))) {
                throw new StorageException(path + " is cut short or damaged: it does not match its checksum");
            }
            return new BackupFile(path, digest, in.readNBytes(HASH_BYTES));
        }
    }

    Path path() {
        return path;
    }

    Header header() throws IOException {
        try (DataInputStream in = stream()) {
            return readHeader(in);
        }
    }

    /** A stream at the start of the header. */
    DataInputStream stream() throws IOException {
        DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(path)));
        in.skipNBytes(FIRST_LINE.length);
        return in;
    }

    Header readHeader(DataInputStream in) throws IOException {
        try {
            return Json.STRICT.readValue(in.readUTF(), Header.class);
        } catch (JacksonException | EOFException e) {
            throw altered();
        }
    }

    void authenticate(ServerSecret secret) {
        if (!MessageDigest.isEqual(mac, macOf(digest, secret))) {
            throw altered();
        }
    }

    StorageException altered() {
        return new StorageException(path + " is damaged, or was altered after the ledger wrote it");
    }

    static byte[] macOf(byte[] digest, ServerSecret secret) {
        return secret.mac("backup seal").doFinal(digest);
    }

    /** In counter mode, encrypting and decrypting are the same. */
    static Cipher cipher(Header header, ServerSecret secret) {
        try {
            Cipher cipher = Cipher.getInstance("AES/CTR/NoPadding");
            cipher.init(
                    Cipher.ENCRYPT_MODE,
                    new SecretKeySpec(secret.derive("backup cipher"), "AES"),
                    new IvParameterSpec(HexFormat.of().parseHex(header.iv())));
            return cipher;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("the JDK lacks AES in counter mode", e);
        }
    }
}
