package io.memoryledger.api.query;

import io.memoryledger.api.Permission;
import io.memoryledger.api.Route;
import io.memoryledger.api.WireName;
import io.memoryledger.api.model.Lists;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks how the log stands with its witness. A tenant that disagrees with it answers no call, this one included. */
@Route(
        http = "GET /v1/verification",
        cli = "audit status",
        summary = "Show how the log stands with its witness.",
        permissions = Permission.AUDIT)
public record GetVerification() implements Query<GetVerification.Verification> {

    /**
     * The newest checkpoint, and how much has been checked against it.
     *
     * @param size how many events it covers
     * @param root their Merkle root, in base64
     * @param rehashedFrom the first event that this node has hashed itself; stored hashes stand in for earlier ones
     * @param run the last full verification, on any node
     * @param mismatches the first 100 that any node has seen, oldest first; they stay until a restore
     */
    public record Verification(
            String origin,
            long size,
            String root,
            Instant signedAt,
            String verifierKey,
            long rehashedFrom,
            @Nullable VerificationRun run,
            List<Mismatch> mismatches) {
        public Verification {
            mismatches = Lists.orEmpty(mismatches);
        }
    }

    /**
     * A rehash of every event and every text.
     *
     * @param at when it ended or, while it runs, last reported
     * @param events how many there were when it began
     * @param checked how many of them it has rehashed, with their texts
     */
    public record VerificationRun(RunState state, Instant at, long events, long checked) {}

    /** How far a full verification has come. */
    public enum RunState implements WireName {
        RUNNING,
        /** All matched. */
        PASSED,
        /** It found a mismatch. */
        FAILED,
        /** Its node stopped, or lost its storage. It proves nothing. */
        INTERRUPTED
    }

    /** A stored event or text that is not what was witnessed or committed to. */
    public record Mismatch(Instant seenAt, String finding) {}
}
