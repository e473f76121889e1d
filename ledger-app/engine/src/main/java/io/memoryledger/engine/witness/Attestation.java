package io.memoryledger.engine.witness;

import io.memoryledger.api.proof.Checkpoint;
import io.memoryledger.api.proof.Origin;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What the witness holds of a tenant at one moment.
 *
 * @param generation counts the tenant's attestations, from 1
 * @param note the signed checkpoint
 * @param journal null if the witness has every event under the checkpoint. The first release kept only safeguards, and
 *     this names the newest segment of their journal
 */
public record Attestation(
        long generation,
        String note,
        Checkpoint checkpoint,
        @Nullable String journal,
        Instant signedAt) {
    /** How many of the tenant's first events the witness is sure to have. */
    public long keptEvents() {
        return journal == null ? size() : 0;
    }

    public Origin origin() {
        return Origin.parse(checkpoint.origin());
    }

    public long size() {
        return checkpoint.size();
    }
}
