package io.memoryledger.core.state;

import io.memoryledger.api.Permission;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A credential, without its secret.
 *
 * @param subject the only one that it reaches, if it is pinned
 * @param sequence of the event that created it, beside which its name is stored
 * @param rotation the sequence of the event that gave it its present secret, if that is not its first
 */
public record Key(
        String id,
        List<Permission> permissions,
        @Nullable String subject,
        long sequence,
        boolean revoked,
        @Nullable Instant expiresAt,
        @Nullable Long rotation) {
    public boolean expired(Instant now) {
        return expiresAt != null && !now.isBefore(expiresAt);
    }

    /** A tenant always keeps such a key, since nobody else could give it a new one. */
    public boolean lastingAdmin() {
        return may(Permission.ADMIN) && expiresAt == null;
    }

    public boolean may(Permission permission) {
        return !revoked && permissions.contains(permission);
    }

    /** Whether the source is within its pin, if it has one. */
    public boolean reaches(Source source) {
        return subject == null || source.visibleTo(subject);
    }

    /** Whether the session is its own, or is a conversation's and within its pin. */
    public boolean reaches(Session session) {
        return session.inConversation()
                ? subject == null || subject.equals(session.subject())
                : id.equals(session.key());
    }
}
