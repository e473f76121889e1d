package io.memoryledger.engine.witness;

import io.memoryledger.api.proof.Checkpoint;
import io.memoryledger.api.proof.Origin;
import java.time.Instant;

/**
 * What the witness holds of a tenant at one moment.
 *
 * @param generation counts the tenant's attestations, from 1
 * @param note the signed checkpoint
 * @param journal names the newest segment of a journal that has every safeguard which the checkpoint covers
 */
public record Attestation(long generation, String note, Checkpoint checkpoint, String journal, Instant signedAt) {

    public Origin origin() {
        return Origin.parse(checkpoint.origin());
    }

    public long size() {
        return checkpoint.size();
    }
}
