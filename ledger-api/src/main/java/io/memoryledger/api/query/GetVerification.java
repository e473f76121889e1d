package io.memoryledger.api.query;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import java.time.Instant;

/** Asks how the log stands with its witness. A tenant that disagrees with it answers no call, this one included. */
@Route(
        http = "GET /v1/verification",
        cli = "audit status",
        summary = "Show how the log stands with its witness.",
        permissions = Permission.AUDIT)
public record GetVerification() implements Query<GetVerification.Verification> {

    /**
     * The newest checkpoint, and how much this node has checked against it.
     *
     * @param size how many events it covers
     * @param root their Merkle root, in base64
     * @param rehashedFrom the first event that this node has hashed itself; stored hashes stand in for earlier ones
     */
    public record Verification(
            String origin, long size, String root, Instant signedAt, String verifierKey, long rehashedFrom) {}
}
