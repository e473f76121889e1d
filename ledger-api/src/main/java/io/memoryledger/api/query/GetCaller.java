package io.memoryledger.api.query;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks what the calling key is. */
@Route(http = "GET /v1/caller", cli = "whoami", summary = "Show this key's tenant, permissions and subject.")
public record GetCaller() implements Query<GetCaller.Identity> {
    /** A key, without its secret. */
    public record Identity(
            String tenant,
            String key,
            List<Permission> permissions,
            @Nullable String subject) {}
}
