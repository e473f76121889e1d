package io.memoryledger.api.axon;

import java.io.Serializable;
import java.util.OptionalLong;
import org.axonframework.eventhandling.TrackingToken;
import org.jspecify.annotations.Nullable;

/**
 * How far an event processor has come. Sequences of different origins say nothing about each other, as a restore
 * uses the lost ones again, so a token covers only tokens of its own origin. Token stores keep it under this name.
 *
 * @param origin names the log
 * @param sequence that of the last event handled
 */
public record LedgerToken(String origin, long sequence) implements TrackingToken, Serializable {
    /** Before the first event of any log. */
    static final LedgerToken START = new LedgerToken("", -1);

    @Override
    public TrackingToken lowerBound(TrackingToken other) {
        if (covers(other)) {
            return other;
        }
        return other.covers(this) ? this : START;
    }

    @Override
    public TrackingToken upperBound(TrackingToken other) {
        return covers(other) ? this : other;
    }

    @Override
    public boolean covers(@Nullable TrackingToken other) {
        if (other == null) {
            return true;
        }
        LedgerToken token = of(other);
        return token.equals(START) || (origin.equals(token.origin) && sequence >= token.sequence);
    }

    @Override
    public OptionalLong position() {
        return OptionalLong.of(sequence);
    }

    static LedgerToken of(TrackingToken token) {
        if (token instanceof LedgerToken ours) {
            return ours;
        }
        throw new IllegalArgumentException("The processor's stored token is not a ledger's: " + token);
    }
}
