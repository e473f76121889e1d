package io.memoryledger.api.query;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;

/** Starts to rehash every event and text, unless that is under way. {@link GetVerification} shows the progress and the result. */
@Route(
        http = "POST /v1/verification",
        cli = "audit rehash",
        summary = "Have the server rehash every event and text; 'audit status' shows the result.",
        permissions = Permission.AUDIT)
public record StartVerification() implements Query<GetVerification.Verification> {}
