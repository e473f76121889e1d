package io.memoryledger.engine.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.model.IssuedKey;
import io.memoryledger.api.proof.Hash;
import io.memoryledger.api.proof.Sha256;
import java.security.MessageDigest;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.JdbcTemplate;

/** The hashes of keys. A key is 256 random bits, so a slow hash would add nothing. */
public record CredentialTable(JdbcTemplate sql) {

    /** What is stored for one key. */
    public record Credential(TenantRow tenant, Hash hash) {}

    public static Hash hashOf(String secret) {
        return Hash.fromBytes(Sha256.of(secret.getBytes(UTF_8)));
    }

    /** Takes the same time wherever the two differ. */
    public static boolean matches(Hash stored, String secret) {
        return MessageDigest.isEqual(stored.bytes(), hashOf(secret).bytes());
    }

    public Optional<Credential> find(String keyId) {
        return sql
                .query(
                        "SELECT t.number, t.id, c.hash FROM credentials c JOIN tenants t ON t.number = c.tenant WHERE c.key_id = ?",
                        (row, index) -> new Credential(
                                new TenantRow(row.getInt(1), row.getString(2)), Hash.fromBytes(row.getBytes(3))),
                        keyId)
                .stream()
                .findFirst();
    }

    /** The hashes of one tenant's keys, by their ids. */
    public Map<String, Hash> of(TenantRow tenant) {
        return sql
                .query(
                        "SELECT key_id, hash FROM credentials WHERE tenant = ?",
                        (row, index) -> Map.entry(row.getString(1), Hash.fromBytes(row.getBytes(2))),
                        tenant.number())
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    void add(TenantRow tenant, IssuedKey key) {
        add(tenant, key.keyId(), hashOf(key.key()));
    }

    public void add(TenantRow tenant, String keyId, Hash hash) {
        sql.update(
                "INSERT INTO credentials (key_id, tenant, hash) VALUES (?, ?, ?)",
                keyId,
                tenant.number(),
                hash.bytes());
    }

    void remove(TenantRow tenant, String keyId) {
        sql.update("DELETE FROM credentials WHERE key_id = ? AND tenant = ?", keyId, tenant.number());
    }
}
