package io.memoryledger.api.command;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.model.Id;
import io.memoryledger.api.model.Lists;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Opens one run of an agent.
 *
 * @param subject a pinned key may leave it out
 * @param records the sources whose facts may verify this session's arguments at the gate
 * @param continues earlier sessions, all of whose sightings it starts with
 */
@Route(
        http = "POST /v1/sessions",
        cli = "session open",
        summary = "Open a session for a subject.",
        permissions = {Permission.RECALL, Permission.CAPTURE, Permission.ACT},
        creates = true)
public record OpenSession(@Nullable String subject, List<String> records, List<String> continues)
        implements Command<Id> {
    public OpenSession {
        records = Lists.orEmpty(records);
        continues = Lists.orEmpty(continues);
    }

    public static OpenSession of(@Nullable String subject) {
        return new OpenSession(subject, List.of(), List.of());
    }
}
