package io.memoryledger.api.proof;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;

/** Reads files as people save them: with a byte order mark, any line ending or stray white space. */
public final class ProofFiles {
    private static final int MAX_BYTES = 1 << 20;

    private ProofFiles() {}

    /** Reads a signed checkpoint, or the last line of an export, without checking its signature. */
    public static SignedNote readCheckpoint(Path file) throws IOException {
        return parse(file, "a checkpoint", text -> SignedNote.parse(text.startsWith("{") ? noteIn(text) : text + "\n"));
    }

    /** Reads a verifier key. */
    public static VerifierKey readVerifierKey(Path file) throws IOException {
        return parse(file, "a verifier key", VerifierKey::parse);
    }

    private static <T> T parse(Path file, String what, Function<String, T> parser) throws IOException {
        if (Files.isDirectory(file)) {
            throw new IOException(file + " is a folder, and not " + what);
        }
        String text = read(file);
        try {
            return parser.apply(text);
        } catch (VerificationException e) {
            throw new VerificationException(
                    file + " is not " + what + ". " + (text.isEmpty() ? "It is empty" : e.getMessage()));
        }
    }

    private static String noteIn(String json) {
        try {
            return ExportJson.string(ExportJson.ONE_VALUE.readValue(json), "checkpoint", "Its JSON");
        } catch (JacksonException e) {
            throw new VerificationException("Of an export, give only the last line");
        }
    }

    private static String read(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new VerificationException(file + " is too large to be a checkpoint or a key");
            }
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            return text.replaceFirst("^\uFEFF", "")
                    .strip()
                    .lines()
                    .map(String::strip)
                    .collect(Collectors.joining("\n"));
        } catch (CharacterCodingException e) {
            throw new VerificationException(file + " is not UTF-8 text; save it as UTF-8");
        }
    }
}
