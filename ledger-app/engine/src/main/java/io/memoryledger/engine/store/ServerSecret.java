package io.memoryledger.engine.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.core.content.Hasher;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Optional;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.JdbcTemplate;

/** The secret behind copy detection and the seals on snapshots. Each use gets a key of its own, derived from it. */
public final class ServerSecret {
    public static final String FILE = "server.secret";

    private final byte[] secret;

    private ServerSecret(byte[] secret) {
        this.secret = secret;
    }

    /** Reads it from the folder, if it is there, with no check against any database. */
    public static Optional<ServerSecret> read(KeyFolder keys) {
        return keys.read(FILE).map(text -> {
            if (!text.matches("\\p{XDigit}{64}")) {
                throw new StorageException(
                        keys.path().resolve(FILE) + " is damaged: it must hold 64 hexadecimal digits");
            }
            return new ServerSecret(HexFormat.of().parseHex(text));
        });
    }

    /** The secret that the database was made with. With any other, copies of quarantined texts would get in unseen. */
    public static ServerSecret of(Database database, KeyFolder keys) {
        JdbcTemplate sql = database.sql();
        String advice = "; give --keys the folder that this database was first started with, or put that file back";
        if (fingerprintIn(sql).isEmpty()) {
            keys.readOrCreate(FILE, KeyFolder::newSecret);
            try {
                sql.update(
                        "INSERT INTO server_secret (id, fingerprint) VALUES (1, ?)",
                        read(keys).orElseThrow().fingerprint());
                database.sync();
            } catch (DuplicateKeyException anotherNodeWasFirst) {
                // Its fingerprint is checked below.
            }
        }
        ServerSecret secret =
                read(keys).orElseThrow(() -> new StorageException(keys.path().resolve(FILE) + " is missing" + advice));
        if (!MessageDigest.isEqual(fingerprintIn(sql).orElseThrow(), secret.fingerprint())) {
            throw new StorageException(keys.path().resolve(FILE) + " is the secret of another ledger" + advice);
        }
        return secret;
    }

    /** Identifies the secret without giving it away. */
    public byte[] fingerprint() {
        return derive("fingerprint");
    }

    /** A 32-byte key for one purpose. */
    public byte[] derive(String purpose) {
        return hmac(secret).doFinal(purpose.getBytes(UTF_8));
    }

    /** The keyed hashes in a tenant's events. */
    public Hasher hasher(String tenant) {
        return new Hasher(derive("digests"), tenant);
    }

    /** An HMAC-SHA256 under the key for one purpose. */
    public Mac mac(String purpose) {
        return hmac(derive(purpose));
    }

    static Mac hmac(byte[] key) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key, mac.getAlgorithm()));
            return mac;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("the JDK lacks HmacSHA256", e);
        }
    }

    private static Optional<byte[]> fingerprintIn(JdbcTemplate sql) {
        return sql.query("SELECT fingerprint FROM server_secret", (row, index) -> row.getBytes(1)).stream()
                .findFirst();
    }
}
