package io.memoryledger.api.query;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.model.Proof;

/** Asks for the proof that the tree of {@code to} events only appended to that of {@code from} events. */
@Route(
        http = "GET /v1/proofs/consistency",
        cli = "audit consistency",
        summary = "Prove that the log only grew between two sizes.",
        permissions = Permission.AUDIT)
public record GetConsistencyProof(Long from, Long to) implements Query<Proof> {}
