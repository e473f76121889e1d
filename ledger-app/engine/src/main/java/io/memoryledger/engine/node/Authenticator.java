package io.memoryledger.engine.node;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.proof.Hash;
import io.memoryledger.engine.store.CredentialTable;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds out whose a secret is. */
final class Authenticator {
    private static final Pattern KEY_ID = Pattern.compile("[\\w-]{1,64}");

    private final Credentials credentials;
    private final Tenants tenants;
    private final Hash operator;

    Authenticator(Credentials credentials, Tenants tenants, String operatorKey) {
        this.credentials = credentials;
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
                .flatMap(credentials::find)
                .filter(credential -> CredentialTable.matches(credential.hash(), secret))
                .map(credential -> tenants.of(credential.tenant()))
                .filter(tenant ->
                        tenant.key(keyId).filter(key -> !key.revoked()).isPresent())
                .map(tenant -> new Caller(tenant.id(), keyId))
                .orElseThrow(() -> RefusalCode.UNAUTHENTICATED.because("the key is unknown or revoked"));
    }
}
