package io.memoryledger.api.command;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.model.Suspendable;
import io.memoryledger.api.model.Suspension;
import org.jspecify.annotations.Nullable;

/** Ends a suspension. */
@Route(http = "POST /v1/resumptions", cli = "resume", summary = "End a suspension.", permissions = Permission.RESPOND)
public record Resume(Suspendable target, @Nullable String name) implements Command<Suspension> {}
