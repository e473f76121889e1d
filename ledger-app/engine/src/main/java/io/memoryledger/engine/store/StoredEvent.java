package io.memoryledger.engine.store;

import io.memoryledger.api.event.RecordedEvent;
import io.memoryledger.api.proof.Hash;

/** An event with the exact bytes that are stored for it, and their Merkle leaf hash. */
public final class StoredEvent {
    private final RecordedEvent recorded;
    private final byte[] leaf;
    private final Hash hash;

    StoredEvent(RecordedEvent recorded, byte[] leaf) {
        this.recorded = recorded;
        this.leaf = leaf;
        hash = Hash.ofLeaf(leaf);
    }

    public RecordedEvent recorded() {
        return recorded;
    }

    public byte[] leaf() {
        return leaf.clone();
    }

    public int leafBytes() {
        return leaf.length;
    }

    public Hash hash() {
        return hash;
    }
}
