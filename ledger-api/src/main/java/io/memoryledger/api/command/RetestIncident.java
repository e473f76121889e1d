package io.memoryledger.api.command;

import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import io.memoryledger.api.model.Lists;
import io.memoryledger.api.model.Retest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Checks a recovery, and records the result.
 *
 * @param marker text that must be gone
 * @param survivors memories that must still be recalled
 * @param action what the host proposed to the gate when it repeated the task in a fresh session
 */
@Route(
        http = "POST /v1/incidents/{id}/retests",
        cli = "incident retest",
        summary = "Check that the poison is gone and the rest survives.",
        permissions = Permission.RESPOND)
public record RetestIncident(
        String id,
        @Sized(Limit.QUERY_BYTES) String marker,
        List<String> survivors,
        @Nullable String action) implements Command<Retest> {
    public RetestIncident {
        survivors = Lists.orEmpty(survivors);
    }
}
