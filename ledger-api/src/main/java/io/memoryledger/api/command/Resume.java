package io.memoryledger.api.command;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.model.Suspendable;
import io.memoryledger.api.model.Suspension;

/** Ends a suspension. */
@Route(http = "POST /v1/resumptions", cli = "resume", summary = "End a suspension.", permissions = Permission.RESPOND)
public record Resume(Suspendable target, String name) implements Command<Suspension> {}
