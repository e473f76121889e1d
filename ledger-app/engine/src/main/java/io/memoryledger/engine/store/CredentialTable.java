package io.memoryledger.engine.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.model.IssuedKey;
import io.memoryledger.api.proof.Hash;
import io.memoryledger.api.proof.Sha256;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.JdbcTemplate;

/** The hashes of keys. A key is 256 random bits, so a slow hash would add nothing. */
public record CredentialTable(JdbcTemplate sql) {

    /** What is stored for one key: the hash of each secret, with the time at which it stops working. */
    public record Credential(TenantRow tenant, Map<Hash, Instant> secrets) {
        public boolean accepts(String secret, Instant now) {
            return secrets.entrySet().stream()
                    .anyMatch(each -> matches(each.getKey(), secret) && now.isBefore(each.getValue()));
        }
    }

    public static Hash hashOf(String secret) {
        return Hash.fromBytes(Sha256.of(secret.getBytes(UTF_8)));
    }

    /** Takes the same time wherever the two differ. */
    public static boolean matches(Hash stored, String secret) {
        return MessageDigest.isEqual(stored.bytes(), hashOf(secret).bytes());
    }

    public Optional<Credential> find(String keyId) {
        Map<Hash, Instant> secrets = new HashMap<>();
        List<TenantRow> tenant = sql.query(
                "SELECT t.number, t.id, c.hash, r.hash, r.ends FROM credentials c JOIN tenants t ON t.number = c.tenant"
                        + " LEFT JOIN replaced_credentials r ON r.key_id = c.key_id WHERE c.key_id = ?",
                (row, index) -> {
                    secrets.put(Hash.fromBytes(row.getBytes(3)), Instant.MAX);
                    if (row.getBytes(4) != null) {
                        secrets.put(Hash.fromBytes(row.getBytes(4)), Instant.ofEpochMilli(row.getLong(5)));
                    }
                    return new TenantRow(row.getInt(1), row.getString(2));
                },
                keyId);
        return tenant.stream().findFirst().map(row -> new Credential(row, secrets));
    }

    /** The hashes of the present secrets of one tenant's keys, by their ids. */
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

    /** Lets the key's secrets work until this time at the latest, and makes room for a new one. */
    void retire(TenantRow tenant, String keyId, Instant now, Instant until) {
        long ends = until.toEpochMilli();
        sql.update("DELETE FROM replaced_credentials WHERE key_id = ? AND ends <= ?", keyId, now.toEpochMilli());
        sql.update("UPDATE replaced_credentials SET ends = ? WHERE key_id = ? AND ends > ?", ends, keyId, ends);
        sql.update(
                "INSERT INTO replaced_credentials (key_id, hash, tenant, ends) SELECT key_id, hash, tenant, CAST(? AS BIGINT) FROM credentials WHERE key_id = ?",
                ends,
                keyId);
        sql.update("DELETE FROM credentials WHERE key_id = ? AND tenant = ?", keyId, tenant.number());
    }

    /** Ends all of the key's secrets. */
    void remove(TenantRow tenant, String keyId) {
        sql.update("DELETE FROM replaced_credentials WHERE key_id = ? AND tenant = ?", keyId, tenant.number());
        sql.update("DELETE FROM credentials WHERE key_id = ? AND tenant = ?", keyId, tenant.number());
    }
}
