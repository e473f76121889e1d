package io.memoryledger.server.imports;

/** A file cannot be imported. The message names the cause, and is safe to print. */
public final class ImportException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final long line;

    ImportException(String message) {
        super(printable(message));
        this.line = 0;
    }

    ImportException(long line, String cause) {
        super(printable("Cannot import line " + line + ": " + cause));
        this.line = line;
    }

    /** The damaged line, from 1; 0 if the fault is the whole file's. */
    public long line() {
        return line;
    }

    private static String printable(String message) {
        return message.replaceAll("[\\p{Cc}\\p{Cf}\\p{Cs}]", "?");
    }
}
