package io.memoryledger.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.memoryledger.api.Json;
import io.memoryledger.api.LedgerException;
import io.memoryledger.api.Limit;
import io.memoryledger.api.RefusalCode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import tools.jackson.core.JacksonException;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.databind.node.ObjectNode;

/** A file that an argument names, or standard input for {@code -}. */
public record InputFile(String name) {
    /** Far past any request that a server takes by default, and a bound on an endless pipe. */
    private static final int MOST_BYTES = Limit.IMPORT_BYTES.byDefault();

    /** Its UTF-8 text, after any byte order mark. */
    public String text() throws IOException {
        byte[] bytes = bytes();
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString().replaceFirst("^\uFEFF", "");
        } catch (CharacterCodingException e) {
            throw invalid("is not valid UTF-8. Save it as UTF-8 text");
        }
    }

    public ObjectNode json() throws IOException {
        try {
            if (Json.STRICT.readTree(text()) instanceof ObjectNode object) {
                return object;
            }
            throw invalid("must hold one JSON object");
        } catch (JacksonException e) {
            TokenStreamLocation at = e.getLocation();
            throw invalid("is not JSON" + (at == null ? "" : " at line " + at.getLineNr()) + ": " + Json.causeOf(e));
        }
    }

    private byte[] bytes() throws IOException {
        byte[] bytes;
        if (name.equals("-")) {
            bytes = System.in.readNBytes(MOST_BYTES + 1);
        } else if (Files.isDirectory(Path.of(name))) {
            throw invalid("is a folder");
        } else {
            try (InputStream in = Files.newInputStream(Path.of(name))) {
                bytes = in.readNBytes(MOST_BYTES + 1);
            }
        }
        if (bytes.length > MOST_BYTES) {
            throw RefusalCode.TOO_LARGE.because(this + " is over " + MOST_BYTES + " bytes");
        }
        return bytes;
    }

    private LedgerException invalid(String fault) {
        return RefusalCode.INVALID_REQUEST.because(this + " " + fault);
    }

    @Override
    public String toString() {
        return name.equals("-") ? "standard input" : name;
    }
}
