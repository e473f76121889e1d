package io.memoryledger.core.content;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;

/** An item's content is gone, and the state that was asked has no erasure of it. */
public final class MissingContentException extends LedgerException implements DamagedContent {
    private static final long serialVersionUID = 1;

    private final long sequence;

    public MissingContentException(long sequence) {
        super(
                RefusalCode.UNAVAILABLE,
                "the content of event " + sequence + " is missing, though no event erased it; restore from a backup");
        this.sequence = sequence;
    }

    @Override
    public long sequence() {
        return sequence;
    }
}
