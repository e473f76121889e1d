package io.memoryledger.server.node;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.proof.Hash;
import io.memoryledger.server.store.CredentialTable;
import io.memoryledger.server.store.CredentialTable.Credential;
import io.memoryledger.server.store.Database;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds out whose a secret is. */
final class Authenticator {
    private static final Pattern KEY_ID = Pattern.compile("[\\w-]{1,64}");
    private static final int CACHED_KEYS = 10_000;

    private final Database database;
    private final Tenants tenants;
    private final Hash operator;
    private final Cache<String, Credential> cache = Caffeine.newBuilder()
            .maximumSize(CACHED_KEYS)
            .executor(Runnable::run)
            .build();

    Authenticator(Database database, Tenants tenants, String operatorKey) {
        this.database = database;
        this.tenants = tenants;
        operator = CredentialTable.hashOf(operatorKey);
    }

    Caller authenticate(String secret) {
        String keyId = secret.substring(0, Math.max(0, secret.indexOf('.')));
        if (keyId.equals(RecordedEvent.OPERATOR) && CredentialTable.matches(operator, secret)) {
            return Caller.OPERATOR;
        }
        return Optional.of(keyId)
                .filter(KEY_ID.asMatchPredicate())
                .flatMap(this::credential)
                .filter(credential -> CredentialTable.matches(credential.hash(), secret))
                .map(credential -> tenants.of(credential.tenant()))
                .filter(tenant ->
                        tenant.key(keyId).filter(key -> !key.revoked()).isPresent())
                .map(tenant -> new Caller(tenant.id(), keyId))
                .orElseThrow(() -> RefusalCode.UNAUTHENTICATED.because("the key is unknown or revoked"));
    }

    /** Another node's revocation deletes the row, so with a shared database it is read every time. */
    private Optional<Credential> credential(String keyId) {
        Credential cached = cache.getIfPresent(keyId);
        if (cached != null) {
            return Optional.of(cached);
        }
        Optional<Credential> stored = new CredentialTable(database.sql()).find(keyId);
        if (!database.shared()) {
            stored.ifPresent(credential -> cache.put(keyId, credential));
        }
        return stored;
    }
}
