package io.memoryledger.server.imports;

import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;

/** Stops a file at an entry that is too large to hold in memory. */
final class EntryLimit extends FilterReader {
    static final int MOST_CHARACTERS = 32 << 20;

    private long line = 1;
    private long characters;

    EntryLimit(Reader text) {
        super(text);
    }

    void startEntry(long line) {
        this.line = line;
        characters = 0;
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        int count = super.read(buffer, offset, length);
        characters += count;
        if (characters > MOST_CHARACTERS) {
            throw new ImportException(line, "one entry takes over 32 MiB. Split it");
        }
        return count;
    }
}
