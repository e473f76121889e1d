package io.memoryledger.api.axon;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import java.io.Serializable;
import java.util.Map;
import java.util.OptionalLong;
import org.axonframework.eventhandling.TrackingToken;
import org.jspecify.annotations.Nullable;

/**
 * How far an event processor has come. Sequences of different origins say nothing about each other, as a restore
 * uses the lost ones again, so a token covers only tokens of its own origin. Token stores keep it under this name.
 *
 * <p>Its shape is for XStream, Axon's default serializer. XStream cannot read a record, and reads a map entry without
 * the application having to allow its class.
 */
@JsonFormat(shape = JsonFormat.Shape.POJO)
public final class LedgerToken implements TrackingToken, Map.Entry<String, Long>, Serializable {
    /** Before the first event of any log. */
    static final LedgerToken START = new LedgerToken("", -1);

    /** That of a record, as which release 1 stored it. */
    private static final long serialVersionUID = 0;

    private final String origin;
    private final long sequence;

    @JsonCreator
    public LedgerToken(@JsonProperty("origin") String origin, @JsonProperty("sequence") long sequence) {
        this.origin = origin;
        this.sequence = sequence;
    }

    /** Names the log. */
    public String origin() {
        return origin;
    }

    /** That of the last event handled. */
    public long sequence() {
        return sequence;
    }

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

    /** Jackson 2 needs this, and Jackson 3 the shape above, or they would write it as a map entry. */
    @JsonValue
    Map<String, Object> json() {
        return Map.of("origin", origin, "sequence", sequence);
    }

    @Override
    public String getKey() {
        return origin;
    }

    @Override
    public Long getValue() {
        return sequence;
    }

    @Override
    public Long setValue(Long value) {
        throw new UnsupportedOperationException("A token does not change");
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return Map.entry(origin, sequence).equals(other);
    }

    @Override
    public int hashCode() {
        return Map.entry(origin, sequence).hashCode();
    }

    @Override
    public String toString() {
        return "LedgerToken[origin=" + origin + ", sequence=" + sequence + "]";
    }
}
