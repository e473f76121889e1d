package io.memoryledger.engine.node;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.proof.Hash;
import io.memoryledger.core.access.Access;
import io.memoryledger.core.state.Key;
import io.memoryledger.engine.store.CredentialTable;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds out whose a secret is. */
final class Authenticator {
    private static final Pattern KEY_ID = Pattern.compile("[\\w-]{1,64}");

    private final Credentials credentials;
    private final Tenants tenants;
    private final KeyUses uses;
    private final Clock clock;
    private final Hash operator;

    Authenticator(Credentials credentials, Tenants tenants, KeyUses uses, Clock clock, String operatorKey) {
        this.uses = uses;
        this.clock = clock;
        this.credentials = credentials;
        this.tenants = tenants;
        operator = CredentialTable.hashOf(operatorKey);
    }

    Caller authenticate(String secret) {
        String keyId = secret.substring(0, Math.max(0, secret.indexOf('.')));
        if (keyId.equals(RecordedEvent.OPERATOR) && CredentialTable.matches(operator, secret)) {
            return Caller.OPERATOR;
        }
        Instant now = clock.instant();
        Tenant tenant = Optional.of(keyId)
                .filter(KEY_ID.asMatchPredicate())
                .flatMap(credentials::find)
                .filter(credential -> credential.accepts(secret, now))
                .map(credential -> tenants.of(credential.tenant()))
                .orElseThrow(Authenticator::unknown);
        if (liveKey(tenant, keyId).expired(now)) {
            // Another node may have given it longer.
            tenant.catchUp();
            Access.refuseIfExpired(liveKey(tenant, keyId), now);
        }
        uses.note(tenant.row(), keyId, now);
        return new Caller(tenant.id(), keyId);
    }

    private static Key liveKey(Tenant tenant, String id) {
        return tenant.key(id).filter(key -> !key.revoked()).orElseThrow(Authenticator::unknown);
    }

    private static LedgerException unknown() {
        return RefusalCode.UNAUTHENTICATED.because("the key is unknown or revoked");
    }
}
