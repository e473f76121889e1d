package io.memoryledger.server.imports;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Streams a memory file as notes, in memory that does not grow with the file. */
final class ImportFile {
    /** The default limit on a file's size. */
    static final long MAX_BYTES = 256L << 20;

    private final Path file;
    private final long maxBytes;

    ImportFile(Path file) {
        this(file, MAX_BYTES);
    }

    ImportFile(Path file, long maxBytes) {
        this.file = file;
        this.maxBytes = maxBytes;
    }

    /**
     * Checks the whole file and keeps nothing of it. Call this before storing any note.
     *
     * @throws ImportException at the first fault
     */
    ImportSummary validate() throws IOException {
        return read(note -> {});
    }

    /**
     * Hands over each note in order. A digest other than {@link #validate()}'s means that the file
     * changed in between.
     *
     * @throws ImportException at the first fault, possibly after some notes
     */
    ImportSummary read(Consumer<ImportedNote> consumer) throws IOException {
        return read(consumer, conversation -> {});
    }

    ImportSummary read(Consumer<ImportedNote> consumer, Consumer<ImportedConversation> conversations)
            throws IOException {
        if (file.toString().equals("-")
                || (Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file))) {
            throw new ImportException(
                    "An import reads its file more than once, so it cannot take a pipe. Save the input as a file first");
        }
        if (!Files.isRegularFile(file)) {
            throw new ImportException(file + (Files.exists(file) ? " is not a regular file" : " does not exist"));
        }
        long size = Files.size(file);
        if (size > maxBytes) {
            throw new ImportException("%s is too large: %d bytes, and the limit is %d. Split it, or raise --max-bytes"
                    .formatted(file, size, maxBytes));
        }
        Syntax.refuseBinary(String.valueOf(file.getFileName()));
        NoteSink sink = new NoteSink(consumer, conversations);
        try (BufferedReader text = Utf8File.open(file)) {
            if (Syntax.isJson(String.valueOf(file.getFileName()), text)) {
                JsonEntries.read(text, sink);
            } else {
                MarkdownChunks.read(text, sink);
            }
        }
        return sink.summary();
    }
}
