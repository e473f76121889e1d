package io.memoryledger.core.access;

import io.memoryledger.api.Permission;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.CreateKey;
import io.memoryledger.api.command.CreateTenant;
import io.memoryledger.api.command.RevokeKey;
import io.memoryledger.api.command.RotateKey;
import io.memoryledger.api.event.AccessEvent;
import io.memoryledger.api.event.AccessEvent.KeyCreated;
import io.memoryledger.api.event.AccessEvent.KeyRevoked;
import io.memoryledger.api.event.AccessEvent.TenantCreated;
import io.memoryledger.api.model.Id;
import io.memoryledger.api.model.IssuedKey;
import io.memoryledger.core.content.Content;
import io.memoryledger.core.decision.Acceptance;
import io.memoryledger.core.decision.CommandContext;
import io.memoryledger.core.state.Key;
import io.memoryledger.core.state.TenantState;
import io.memoryledger.core.view.Lookup;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Creating tenants, and creating, rotating and revoking keys. A secret is in the reply alone, never in an event. */
public final class Keys {
    private static final int SECRET_BYTES = 32;
    private static final String LAST_ADMIN = "this is the tenant's last key with admin and no expiry";

    private Keys() {}

    public static Acceptance<IssuedKey> createTenant(CommandContext context, CreateTenant command) {
        if (context.state().size() > 0) {
            return replaceFirstKey(context, command);
        }
        context.append(new TenantCreated(context.newId("log")));
        return Acceptance.created(
                new IssuedKey(command.id(), issueAdmin(context).key()));
    }

    /** It takes an explicit request, or two people who chose the same id would each be told that it is theirs. */
    private static Acceptance<IssuedKey> replaceFirstKey(CommandContext context, CreateTenant command) {
        String exists = "id: the tenant '" + command.id() + "' exists already";
        if (!isUnused(context.state())) {
            throw RefusalCode.CONFLICT.because(exists + ", and is in use");
        }
        if (!command.replaceKey()) {
            throw RefusalCode.CONFLICT.because(exists + "; if its key never reached you, send the call again with"
                    + " replaceKey (--replace-key), which revokes that key and issues another");
        }
        context.state().keys().stream()
                .filter(key -> !key.revoked())
                .toList()
                .forEach(key -> context.append(new KeyRevoked(key.id())));
        return Acceptance.of(new IssuedKey(command.id(), issueAdmin(context).key()));
    }

    /**
     * Whether the log is its creation and a key, and then only pairs of a revocation and a key. A tenant cannot make
     * such a pair itself, since it cannot revoke its only key.
     */
    private static boolean isUnused(TenantState state) {
        return state.size() == 2L * state.keys().size()
                && state.keys().stream()
                        .allMatch(
                                key -> key.sequence() % 2 == 1 && key.revoked() == (key.sequence() < state.size() - 1));
    }

    /** Issues a key with every permission. */
    public static IssuedKey issueAdmin(CommandContext context) {
        return issue(context, "admin", List.of(Permission.values()), null, null);
    }

    public static Acceptance<IssuedKey> create(CommandContext context, CreateKey command) {
        if (command.permissions().isEmpty()) {
            throw RefusalCode.INVALID_REQUEST.because("permissions is empty");
        }
        if (command.subject() != null && !command.permissions().stream().allMatch(Permission::fitsPinnedKey)) {
            throw RefusalCode.INVALID_REQUEST.because(
                    "permissions: a key with a subject can hold only recall, capture, act and ingest");
        }
        requireFuture(context, command.expiresAt());
        return Acceptance.created(issue(
                context,
                command.name(),
                command.permissions().stream().distinct().toList(),
                command.subject(),
                command.expiresAt()));
    }

    public static Acceptance<IssuedKey> rotate(CommandContext context, RotateKey command) {
        Key key = Lookup.key(context.state(), command.id());
        if (key.revoked()) {
            throw RefusalCode.CONFLICT.because("the key is revoked; create another");
        }
        if (command.expiresAt() == null && key.expired(context.now())) {
            throw RefusalCode.INVALID_REQUEST.because("expiresAt is required, as the key has expired");
        }
        requireFuture(context, command.expiresAt());
        if (isOnlyLastingAdmin(context.state(), key) && command.expiresAt() != null) {
            throw RefusalCode.CONFLICT.because(LAST_ADMIN + "; create another before giving it one");
        }
        if (isOnlyLastingAdmin(context.state(), key) && command.graceMinutes() == null) {
            throw RefusalCode.CONFLICT.because(
                    LAST_ADMIN
                            + ", and a lost reply would lock everyone out; give graceMinutes (--grace-minutes), or create another first");
        }
        context.append(new AccessEvent.KeyRotated(
                key.id(),
                command.expiresAt() == null ? key.expiresAt() : command.expiresAt(),
                endOfGrace(context, key, command)));
        return Acceptance.of(withNewSecret(context, key.id()));
    }

    /** A grace period never gives the old secret longer than it had. */
    private static @Nullable Instant endOfGrace(CommandContext context, Key key, RotateKey command) {
        if (command.graceMinutes() == null || key.expired(context.now())) {
            return null;
        }
        Instant asked = context.now().plus(Duration.ofMinutes(command.graceMinutes()));
        return key.expired(asked) ? key.expiresAt() : asked;
    }

    public static Acceptance<Id> revoke(CommandContext context, RevokeKey command) {
        Key key = Lookup.key(context.state(), command.id());
        if (!key.revoked()) {
            if (isOnlyLastingAdmin(context.state(), key)) {
                throw RefusalCode.CONFLICT.because(LAST_ADMIN + "; create another before revoking it");
            }
            context.append(new KeyRevoked(key.id()));
        }
        return Acceptance.of(new Id(key.id()));
    }

    private static boolean isOnlyLastingAdmin(TenantState state, Key key) {
        return state.keys().stream().filter(Key::lastingAdmin).allMatch(key::equals);
    }

    private static void requireFuture(CommandContext context, @Nullable Instant expiresAt) {
        if (expiresAt != null && !expiresAt.isAfter(context.now())) {
            throw RefusalCode.INVALID_REQUEST.because("expiresAt has passed already");
        }
    }

    private static IssuedKey issue(
            CommandContext context,
            String name,
            List<Permission> permissions,
            @Nullable String subject,
            @Nullable Instant expiresAt) {
        String id = context.newId("key");
        context.append(
                new Content.OfText(name),
                commitment -> new KeyCreated(id, permissions, subject, expiresAt, commitment));
        return withNewSecret(context, id);
    }

    private static IssuedKey withNewSecret(CommandContext context, String id) {
        return new IssuedKey(id, id + "." + HexFormat.of().formatHex(context.randomBytes(SECRET_BYTES)));
    }
}
