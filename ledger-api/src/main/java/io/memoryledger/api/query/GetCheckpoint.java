package io.memoryledger.api.query;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;

/** Asks for the log's signed head, in the C2SP tlog-checkpoint format. It covers every event acknowledged so far. */
@Route(
        http = "GET /v1/checkpoint",
        cli = "audit checkpoint",
        summary = "Print the log's signed checkpoint.",
        permissions = Permission.AUDIT)
public record GetCheckpoint() implements Query<String> {}
