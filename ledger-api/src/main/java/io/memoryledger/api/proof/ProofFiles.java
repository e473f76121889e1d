package io.memoryledger.api.proof;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;

/** Reads files as people save them: with a byte order mark, any line ending or stray white space. */
public final class ProofFiles {
    private static final int MAX_BYTES = 1 << 20;

    private ProofFiles() {}

    /** Reads a signed checkpoint, without checking its signature. */
    public static SignedNote readCheckpoint(Path file) throws IOException {
        return SignedNote.parse(read(file) + "\n");
    }

    /** Reads a verifier key. */
    public static VerifierKey readVerifierKey(Path file) throws IOException {
        return VerifierKey.parse(read(file));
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
