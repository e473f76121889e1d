package io.memoryledger.engine.backup;

import io.memoryledger.api.model.IssuedKey;
import io.memoryledger.api.proof.Checkpoint;
import io.memoryledger.engine.witness.Attestation;
import io.memoryledger.engine.witness.StoredRow;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that a restore will do for one tenant, worked out before anything is stored.
 *
 * @param appended the rows that follow the backup's
 * @param erased the sequences of the backup whose content is not stored again
 * @param liveKeys the ids of the keys that are not revoked
 * @param witnessed what the witness holds, unless that is of no use
 * @param checkpoint of the backup's events and the appended ones
 */
record TenantPlan(
        RestoredTenant report,
        List<StoredRow> appended,
        LongSet erased,
        Set<String> liveKeys,
        @Nullable IssuedKey newKey,
        @Nullable Attestation witnessed,
        Checkpoint checkpoint) {

    static String fileNameOf(IssuedKey key) {
        return "restored-" + key.keyId() + ".key";
    }
}
