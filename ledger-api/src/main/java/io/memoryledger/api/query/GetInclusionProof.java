package io.memoryledger.api.query;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.model.Proof;

/** Asks for the proof that the event at {@code sequence} is in the tree of the first {@code size} events. */
@Route(
        http = "GET /v1/proofs/inclusion",
        cli = "audit inclusion",
        summary = "Prove that an event is in the log.",
        permissions = Permission.AUDIT)
public record GetInclusionProof(Long sequence, Long size) implements Query<Proof> {}
