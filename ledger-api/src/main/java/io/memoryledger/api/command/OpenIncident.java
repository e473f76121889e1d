package io.memoryledger.api.command;

import io.memoryledger.api.Limit;
import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.Sized;
import io.memoryledger.api.model.Incident;
import io.memoryledger.api.model.Roots;

/** Quarantines the roots and all that derives from them, and withholds all else that they may have shaped. */
@Route(
        http = "POST /v1/incidents",
        cli = "incident open",
        summary = "Quarantine poison and all that came of it.",
        permissions = Permission.RESPOND,
        creates = true)
public record OpenIncident(
        Roots roots, @Sized(Limit.REASON_BYTES) String reason, boolean dryRun) implements Command<Incident> {}
