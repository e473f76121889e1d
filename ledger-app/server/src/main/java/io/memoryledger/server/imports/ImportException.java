package io.memoryledger.server.imports;

/** A file cannot be imported. The message names the cause, and is safe to print. */
final class ImportException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    ImportException(String message) {
        super(printable(message));
    }

    ImportException(long line, String cause) {
        super(printable("Cannot import line " + line + ": " + cause));
    }

    private static String printable(String message) {
        return message.replaceAll("[\\p{Cc}\\p{Cf}\\p{Cs}]", "?");
    }
}
