package io.memoryledger.engine.backup;

import io.memoryledger.api.model.IssuedKey;
import io.memoryledger.api.proof.Checkpoint;
import io.memoryledger.engine.witness.Attestation;
import io.memoryledger.engine.witness.StoredRow;
import java.util.List;
import java.util.Set;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * All that a restore will do for one tenant, worked out before anything is stored.
 *
 * @param appended the rows that follow the backup's and the witness's
 * @param gone the sequences of the backup whose content is not stored again
 * @param liveKeys the ids of the keys that are not revoked
 * @param witnessed what the witness holds, unless that is of no use
 * @param checkpoint of all the events
 */
record TenantPlan(
        RestoredTenant report,
        List<StoredRow> appended,
        LongPredicate gone,
        Set<String> liveKeys,
        @Nullable IssuedKey newKey,
        @Nullable Attestation witnessed,
        Checkpoint checkpoint,
        boolean hasOpenJobs) {

    static String fileNameOf(IssuedKey key) {
        return "restored-" + key.keyId() + ".key";
    }
}
