package io.memoryledger.core.access;

import io.memoryledger.api.Permission;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.command.CreateKey;
import io.memoryledger.api.command.CreateTenant;
import io.memoryledger.api.command.RevokeKey;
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
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Creating tenants, and creating and revoking keys. A secret appears in the reply alone, never in an event. */
public final class Keys {
    private static final int SECRET_BYTES = 32;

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
        return issue(context, "admin", List.of(Permission.values()), null);
    }

    public static Acceptance<IssuedKey> create(CommandContext context, CreateKey command) {
        if (command.permissions().isEmpty()) {
            throw RefusalCode.INVALID_REQUEST.because("permissions is empty");
        }
        if (command.subject() != null && !command.permissions().stream().allMatch(Permission::fitsPinnedKey)) {
            throw RefusalCode.INVALID_REQUEST.because(
                    "permissions: a key with a subject can hold only recall, capture, act and ingest");
        }
        return Acceptance.created(issue(
                context,
                command.name(),
                command.permissions().stream().distinct().toList(),
                command.subject()));
    }

    public static Acceptance<Id> revoke(CommandContext context, RevokeKey command) {
        Key key = Lookup.key(context.state(), command.id());
        if (!key.revoked()) {
            if (context.state().keys().stream().noneMatch(other -> other.may(Permission.ADMIN) && !other.equals(key))) {
                throw RefusalCode.CONFLICT.because(
                        "this is the tenant's last key with admin; create another before revoking it");
            }
            context.append(new KeyRevoked(key.id()));
        }
        return Acceptance.of(new Id(key.id()));
    }

    private static IssuedKey issue(
            CommandContext context, String name, List<Permission> permissions, @Nullable String subject) {
        String id = context.newId("key");
        context.append(new Content.OfText(name), commitment -> new KeyCreated(id, permissions, subject, commitment));
        return new IssuedKey(id, id + "." + HexFormat.of().formatHex(context.randomBytes(SECRET_BYTES)));
    }
}
