package io.memoryledger.api.query;

import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Asks which of the ledger's own ids a text stands for. The console prints only the start of an id, and a key's name.
 *
 * @param text an id's type and at least six of its digits, such as {@code mem-1a2b3c}, or a key's name
 */
@Route(
        http = "GET /v1/ids",
        cli = "find-id",
        summary = "Find the whole id from its start, or a key's id from its name.",
        permissions = {Permission.AUDIT, Permission.RESPOND, Permission.REVIEW, Permission.ERASE, Permission.ADMIN})
public record FindIds(@Sized(Limit.REASON_BYTES) String text) implements Query<FindIds.FoundIds> {

    /** Up to 20, oldest first. */
    public record FoundIds(List<FoundId> ids) {}

    /** Only a key has a name. */
    public record FoundId(String id, @Nullable String name) {}
}
