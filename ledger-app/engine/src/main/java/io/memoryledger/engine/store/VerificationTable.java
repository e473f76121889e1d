package io.memoryledger.engine.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.Json;
import io.memoryledger.api.query.GetVerification.VerificationRun;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import org.springframework.dao.DuplicateKeyException;

/** Each tenant's last full verification. A row that the server did not write for that tenant reads as none. */
public record VerificationTable(Database database, ServerSecret secret) {

    public void put(TenantRow tenant, VerificationRun run) {
        String json = Json.STRICT.writeValueAsString(run);
        try (Transaction transaction = database.begin()) {
            transaction.sql().update("DELETE FROM verifications WHERE tenant = ?", tenant.number());
            new DeletedTenantTable(transaction.sql())
                    .insertUnlessDeleted("verifications", tenant.number(), "run, hmac", json, hmacOf(tenant, json));
            transaction.commit();
        } catch (DuplicateKeyException anotherNodeWasFirst) {
            // It began at the same moment, and its report is as good.
        }
    }

    public Optional<VerificationRun> of(TenantRow tenant) {
        return database
                .sql()
                .query(
                        "SELECT run, hmac FROM verifications WHERE tenant = ?",
                        (row, index) -> Map.entry(row.getString(1), row.getString(2)),
                        tenant.number())
                .stream()
                .filter(row -> MessageDigest.isEqual(
                        hmacOf(tenant, row.getKey()).getBytes(UTF_8),
                        row.getValue().getBytes(UTF_8)))
                .map(row -> Json.STRICT.readValue(row.getKey(), VerificationRun.class))
                .findFirst();
    }

    private String hmacOf(TenantRow tenant, String json) {
        return HexFormat.of()
                .formatHex(secret.mac("verifications").doFinal((tenant.number() + " " + json).getBytes(UTF_8)));
    }
}
