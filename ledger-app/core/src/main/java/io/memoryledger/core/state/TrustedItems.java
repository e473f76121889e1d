package io.memoryledger.core.state;

import static java.util.Objects.requireNonNullElse;

import io.memoryledger.api.model.Trust;
import io.memoryledger.api.model.Write;
import java.util.BitSet;
import java.util.List;

/**
 * Which items are trusted under the policy's channels. An answer costs what has happened since the last one, however
 * long the lineage is. This saves time, and is no part of the state.
 */
public final class TrustedItems {
    private final List<String> channels;
    private final BitSet memoriesOfTrustedOrigin = new BitSet();
    private final FirstSightings otherOrigins;
    private final FirstSightings untrusted;

    TrustedItems(TenantState state, List<String> channels) {
        this.channels = channels;
        otherOrigins = new FirstSightings(state, this::seesOtherOrigin);
        untrusted = new FirstSightings(state, step -> !isTrusted(step.item()));
    }

    /** Whether it has a source behind it, and its whole lineage, derived and exposed, lies on trusted channels. */
    public synchronized boolean trustedOrigin(StoredMemory memory) {
        if (channels.isEmpty()) {
            return false;
        }
        otherOrigins.catchUp();
        return hasTrustedOrigin(memory);
    }

    /** Whether a session can see it without its actions then waiting. */
    public synchronized boolean trusted(Item item) {
        catchUp();
        return isTrusted(item);
    }

    public synchronized boolean sawUntrusted(Session session) {
        catchUp();
        return untrusted.any(session);
    }

    public boolean onTrustedChannel(SourceRevision source) {
        return source.channel() != null && channels.contains(source.channel());
    }

    boolean isFor(List<String> trustedChannels) {
        return channels.equals(trustedChannels);
    }

    /** A review changes a memory's trust, and so that of the replies that were exposed to it. */
    synchronized void reviewed(StoredMemory memory) {
        untrusted.forgetFrom(memory.authoredAt().orElseThrow().row());
    }

    long heapBytes() {
        return otherOrigins.heapBytes() + untrusted.heapBytes();
    }

    private void catchUp() {
        if (!channels.isEmpty()) {
            otherOrigins.catchUp();
        }
        untrusted.catchUp();
    }

    private boolean isTrusted(Item item) {
        if (item instanceof SourceRevision source) {
            // An echo on a trusted channel is only as good as what its producer had seen.
            return onTrustedChannel(source)
                    && source.authoredAt().filter(untrusted::before).isEmpty();
        }
        return ((StoredMemory) item).trust() != Trust.UNVERIFIED || hasTrustedOrigin(item);
    }

    private boolean hasTrustedOrigin(Item item) {
        if (item instanceof SourceRevision source) {
            return onTrustedChannel(source)
                    && source.authoredAt().filter(otherOrigins::before).isEmpty();
        }
        return memoriesOfTrustedOrigin.get(((StoredMemory) item).row());
    }

    private boolean seesOtherOrigin(RecordedStep step) {
        if (step.type() == RecordedStep.Type.WROTE && step.item() instanceof StoredMemory memory) {
            List<Item> parents = memory.derivedFrom();
            boolean exposed = memory.hasExposedEdges();
            memoriesOfTrustedOrigin.set(
                    memory.row(),
                    !requireNonNullElse(memory.transform(), "").startsWith(Write.OUTSIDE)
                            && parents.stream().allMatch(this::hasTrustedOrigin)
                            && !(exposed && otherOrigins.before(step))
                            && (!parents.isEmpty()
                                    || (exposed && SeenItems.before(step).anyMatch(seen -> true))));
        }
        return !hasTrustedOrigin(step.item());
    }
}
