package io.memoryledger.api.query;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;

/** Asks for the public key that checks the server's checkpoints. */
@Route(
        http = "GET /v1/verifier-key",
        cli = "audit verifier-key",
        summary = "Print the public key that checks checkpoints.",
        permissions = Permission.AUDIT)
public record GetVerifierKey() implements Query<String> {}
