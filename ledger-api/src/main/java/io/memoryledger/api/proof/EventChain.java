package io.memoryledger.api.proof;

import static io.memoryledger.api.proof.VerificationException.atEvent;
import static io.memoryledger.api.proof.VerificationException.mismatch;

import org.jspecify.annotations.Nullable;

/** Checks that events follow one another, and that a checkpoint covers exactly those. */
final class EventChain {
    private final CompactRange tree = CompactRange.empty();
    private @Nullable String tenant;
    private @Nullable Hash lastHash;
    private @Nullable VerificationException tenantChange;
    private long firstLine;
    private long lastLine;
    private boolean allLinked = true;

    long size() {
        return tree.size();
    }

    Hash root() {
        return tree.root();
    }

    void add(ExportedEvent event, long line) {
        if (tenant == null) {
            tenant = event.tenant();
            firstLine = line;
        }
        // Only the checkpoint tells which of two tenants is the wrong one, so this fault waits for it.
        if (tenantChange == null && !tenant.equals(event.tenant())) {
            tenantChange = wrongTenant(size(), line, tenant, event.tenant());
        }
        if (tenantChange != null) {
            return;
        }
        if (event.sequence() != size()) {
            throw atEvent(
                    size(),
                    line,
                    "an event was dropped, inserted or moved: " + mismatch("sequence " + size(), event.sequence()));
        }
        checkLink(event.previous(), line);
        tree.append(event.hash());
        lastHash = event.hash();
        lastLine = line;
    }

    private void checkLink(@Nullable Hash previous, long line) {
        if (previous == null) {
            allLinked &= lastHash == null;
        } else if (lastHash == null) {
            throw atEvent(0, line, "the first event cannot link to a previous one");
        } else if (!previous.equals(lastHash)) {
            throw atEvent(
                    size() - 1,
                    lastLine,
                    "it, or the next event's link to it, was changed: " + mismatch(previous, lastHash));
        }
    }

    void checkAgainst(Checkpoint checkpoint) {
        String owner = Origin.parse(checkpoint.origin()).tenant();
        if (tenant != null && !tenant.equals(owner)) {
            throw wrongTenant(0, firstLine, owner, tenant);
        }
        if (tenantChange != null) {
            throw tenantChange;
        }
        String counts = mismatch(checkpoint.size() + " events", size());
        if (size() < checkpoint.size()) {
            throw atEvent(size(), "it is missing, so the export's tail was cut: " + counts);
        }
        if (size() > checkpoint.size()) {
            throw atEvent(checkpoint.size(), "the checkpoint does not cover it: " + counts);
        }
        if (!root().equals(checkpoint.root())) {
            throw new VerificationException("The events do not hash to the checkpoint's root: "
                    + mismatch(checkpoint.root(), root())
                    + (allLinked
                            ? ". The last event (sequence %d) was changed, or an earlier one and all after it"
                                    .formatted(size() - 1)
                            : ". At least one event was changed"));
        }
    }

    private static VerificationException wrongTenant(long sequence, long line, String expected, String actual) {
        return atEvent(sequence, line, "it is another tenant's: " + mismatch(expected, actual));
    }
}
