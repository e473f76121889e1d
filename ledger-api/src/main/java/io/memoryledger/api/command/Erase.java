package io.memoryledger.api.command;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import io.memoryledger.api.model.Items;
import io.memoryledger.api.model.Lists;
import io.memoryledger.api.model.Remark;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Destroys the text of items, or of a subject, and of all that derives from them.
 *
 * @param remarks the sequences of events whose query, arguments, reason, key name or marker is destroyed
 * @param everywhere also destroy the remarks that quote what is erased
 * @param force go ahead although an incident that holds one of them has a frontier left to judge
 */
@Route(
        http = "POST /v1/erasures",
        cli = "erase",
        summary = "Destroy the text of items, of remarks or of a subject.",
        permissions = Permission.ERASE)
public record Erase(
        Items items,
        @Nullable String subject,
        @Sized(Limit.REASON_BYTES) String reason,
        boolean dryRun,
        boolean force,
        @Sized(Limit.ITEMS) List<Long> remarks,
        boolean everywhere)
        implements Command<Erase.Erased> {
    public Erase {
        items = requireNonNullElse(items, Items.NONE);
        remarks = Lists.orEmpty(remarks);
    }

    public Erase(Items items, @Nullable String subject, String reason, boolean dryRun, boolean force) {
        this(items, subject, reason, dryRun, force, List.of(), false);
    }

    /**
     * What an erasure reached.
     *
     * @param exposed not erased, but written by a session that had seen something erased, or descended from such
     * @param quotedIn the remarks that quote an erased text or the subject's id; they stay, unless {@code everywhere} is set
     * @param sharedSources not erased: the sources of no subject that the erased subject's sessions read
     * @param erasure its event's sequence, for asking whether it is final; absent if this call destroyed nothing
     */
    public record Erased(
            Items erased,
            Items exposed,
            List<Remark> quotedIn,
            List<String> sharedSources,
            @Nullable Long erasure) {}
}
