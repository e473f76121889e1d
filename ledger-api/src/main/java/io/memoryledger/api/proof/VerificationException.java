package io.memoryledger.api.proof;

import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A proof, key, checkpoint or export is malformed or does not hold. */
public final class VerificationException extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final long NO_EVENT = -1;
    private static final int MAX_MESSAGE = 1000;

    private final long sequence;

    VerificationException(String message) {
        this(NO_EVENT, message);
    }

    private VerificationException(long sequence, String message) {
        super(printable(message));
        this.sequence = sequence;
    }

    static VerificationException atEvent(long sequence, String cause) {
        return new VerificationException(sequence, "Bad event at sequence " + sequence + ": " + cause);
    }

    static VerificationException atEvent(long sequence, long line, String cause) {
        return new VerificationException(
                sequence, "Bad event at sequence " + sequence + " (line " + line + "): " + cause);
    }

    static String mismatch(@Nullable Object expected, @Nullable Object actual) {
        return "expected " + expected + ", found " + actual;
    }

    /** The sequence of an export's first bad event, where it can be told. */
    public OptionalLong sequence() {
        return sequence == NO_EVENT ? OptionalLong.empty() : OptionalLong.of(sequence);
    }

    // Messages quote an untrusted file and end up on a terminal.
    private static String printable(String message) {
        String clipped = message.length() > MAX_MESSAGE ? message.substring(0, MAX_MESSAGE) + "..." : message;
        return clipped.replaceAll("[\\p{Cc}\\p{Cf}\\p{Cs}]", "?");
    }
}
