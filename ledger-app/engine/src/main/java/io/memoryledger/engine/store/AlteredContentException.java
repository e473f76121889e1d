package io.memoryledger.engine.store;

import io.memoryledger.api.LedgerException;
import io.memoryledger.api.RefusalCode;
import io.memoryledger.core.content.DamagedContent;

/** A stored text is not the one that its event commits to, or cannot be decrypted. */
public final class AlteredContentException extends LedgerException implements DamagedContent {
    private static final long serialVersionUID = 1;

    private final long sequence;

    AlteredContentException(long sequence, String finding) {
        super(RefusalCode.UNAVAILABLE, finding + "; restore from a backup");
        this.sequence = sequence;
    }

    @Override
    public long sequence() {
        return sequence;
    }
}
