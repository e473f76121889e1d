package io.memoryledger.core.state;

import io.memoryledger.api.Permission;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A credential, without its secret.
 *
 * @param subject the only one that it reaches, if it is pinned
 * @param sequence of the event that created it, beside which its name is stored
 */
public record Key(
        String id, List<Permission> permissions, @Nullable String subject, long sequence, boolean revoked) {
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
