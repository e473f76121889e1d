package io.memoryledger.api.proof;

import static io.memoryledger.api.proof.VerificationException.mismatch;

import org.jspecify.annotations.Nullable;

/** Follows a log as it is read, to tell whether it extends a checkpoint that an auditor kept. */
final class EarlierCheckpoint {
    private final Checkpoint earlier;
    private @Nullable Hash rootAtItsSize;
    private @Nullable Long restoredAt;

    EarlierCheckpoint(Checkpoint earlier) {
        this.earlier = earlier;
        this.rootAtItsSize = earlier.size() == 0 ? Hash.EMPTY_ROOT : null;
    }

    void afterAdding(ExportedEvent event, EventChain chain) {
        if (chain.size() == earlier.size()) {
            rootAtItsSize = chain.root();
        }
        if (restoredAt == null && earlier.origin().equals(event.restoredFrom())) {
            restoredAt = event.sequence();
        }
    }

    void checkExtendedBy(Checkpoint latest) {
        if (latest.origin().equals(earlier.origin())) {
            if (earlier.size() > latest.size()) {
                throw new VerificationException(
                        "The log was cut back, or the export is older than the earlier checkpoint: "
                                + mismatch("at least " + earlier.size() + " events", latest.size()));
            }
            requireSameRoot("History was rewritten");
        } else if (restoredAt == null) {
            throw new VerificationException(
                    "The earlier checkpoint is of another log: " + mismatch(latest.origin(), earlier.origin()));
        } else {
            String restored = "The log was restored from a backup of " + restoredAt + " events";
            if (earlier.size() > restoredAt) {
                throw new VerificationException("%s, and lost %d of the %d events that the earlier checkpoint covers"
                        .formatted(restored, earlier.size() - restoredAt, earlier.size()));
            }
            requireSameRoot(restored + ", which holds another history");
        }
    }

    private void requireSameRoot(String finding) {
        if (!earlier.root().equals(rootAtItsSize)) {
            throw new VerificationException("%s: the first %d events do not hash to the earlier checkpoint's root: %s"
                    .formatted(finding, earlier.size(), mismatch(earlier.root(), rootAtItsSize)));
        }
    }
}
