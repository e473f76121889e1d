package io.memoryledger.server.imports;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.channels.ReadableByteChannel;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.file.Files;
import java.nio.file.Path;

/** Opens a text file, or names the line on which it stops being text. */
final class Utf8File {
    private static final int BUFFER = 1 << 16;

    private Utf8File() {}

    /** The text after any byte order mark. */
    static BufferedReader open(Path file) throws IOException {
        check(file);
        BufferedReader text = Files.newBufferedReader(file);
        text.mark(1);
        if (text.read() != '\uFEFF') {
            text.reset();
        }
        return text;
    }

    // A Reader decodes ahead of its caller, so its failure cannot tell the line.
    private static void check(Path file) throws IOException {
        CharsetDecoder decoder = UTF_8.newDecoder();
        ByteBuffer bytes = ByteBuffer.allocate(BUFFER);
        CharBuffer chars = CharBuffer.allocate(BUFFER);
        long line = 1;
        char before = ' ';
        try (ReadableByteChannel channel = Files.newByteChannel(file)) {
            for (boolean end = false; !end; bytes.compact()) {
                end = channel.read(bytes) < 0;
                CoderResult result = decoder.decode(bytes.flip(), chars.clear(), end);
                for (int i = 0; i < chars.position(); i++) {
                    char c = chars.get(i);
                    if (c == 0) {
                        throw new ImportException(line, "it holds a NUL byte. Save the file as UTF-8 text");
                    }
                    if (c == '\r' || (c == '\n' && before != '\r')) {
                        line++;
                    }
                    before = c;
                }
                if (result.isError()) {
                    throw new ImportException(line, "it is not valid UTF-8. Save the file as UTF-8 text");
                }
            }
        }
    }
}
