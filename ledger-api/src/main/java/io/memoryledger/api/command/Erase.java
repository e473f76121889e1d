package io.memoryledger.api.command;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import io.memoryledger.api.model.Items;
import org.jspecify.annotations.Nullable;

/**
 * Destroys the text of items, or of a subject, and of all that derives from them.
 *
 * @param force go ahead although an incident that holds one of them has a frontier left to judge
 */
@Route(
        http = "POST /v1/erasures",
        cli = "erase",
        summary = "Destroy the text of items or of a subject.",
        permissions = Permission.ERASE)
public record Erase(
        Items items,
        @Nullable String subject,
        @Sized(Limit.REASON_BYTES) String reason,
        boolean dryRun,
        boolean force) implements Command<Erase.Erased> {
    public Erase {
        items = requireNonNullElse(items, Items.NONE);
    }

    /**
     * What an erasure reached.
     *
     * @param exposed not erased, but written by a session that had seen something erased, or descended from such
     * @param erasure its event's sequence, for asking whether it is final; absent if this call destroyed nothing
     */
    public record Erased(
            Items erased, Items exposed, @Nullable Long erasure) {
        public Erased(Items erased, Items exposed) {
            this(erased, exposed, null);
        }
    }
}
