package io.memoryledger.api.command;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.model.IssuedKey;
import io.memoryledger.api.model.Lists;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Creates a key. With a subject, it reaches only that subject.
 *
 * @param expiresAt from when it is refused; by default never
 */
@Route(
        http = "POST /v1/keys",
        cli = "key create",
        summary = "Create a key; its secret is shown once.",
        permissions = Permission.ADMIN,
        creates = true)
public record CreateKey(
        String name,
        List<Permission> permissions,
        @Nullable String subject,
        @Nullable Instant expiresAt) implements Command<IssuedKey> {
    public CreateKey {
        permissions = Lists.orEmpty(permissions);
    }

    public CreateKey(String name, List<Permission> permissions, @Nullable String subject) {
        this(name, permissions, subject, null);
    }
}
