package io.memoryledger.api.proof;

import java.util.List;
import java.util.regex.Pattern;

/**
 * A log's head, in the C2SP tlog-checkpoint format.
 *
 * @param origin the log's name; see {@link Origin}
 * @param size how many events it covers
 * @param root their Merkle root
 */
public record Checkpoint(String origin, long size, Hash root) {
    private static final Pattern SIZE = Pattern.compile("0|[1-9][0-9]{0,17}");

    /** Refuses what the format cannot hold. */
    public Checkpoint {
        if (origin.isEmpty() || origin.contains("\n") || size < 0) {
            throw new VerificationException("A checkpoint needs a one-line origin and a size from 0");
        }
        root = root.checked();
    }

    /** Reads a signed checkpoint, after checking this key's signature on it. */
    public static Checkpoint verify(String signedNote, VerifierKey key) {
        return verify(SignedNote.parse(signedNote), key);
    }

    /** Reads the note's checkpoint, after checking this key's signature on it. */
    public static Checkpoint verify(SignedNote note, VerifierKey key) {
        return parse(note.verify(key));
    }

    static Checkpoint parse(String text) {
        // Lines past the third are extensions, which the format lets a reader ignore.
        List<String> lines = text.lines().toList();
        if (lines.size() < 3 || lines.contains("")) {
            throw new VerificationException(
                    "A checkpoint has an origin, a size and a root, one to a line, and no empty line");
        }
        if (!SIZE.matcher(lines.get(1)).matches()) {
            throw new VerificationException(
                    "The checkpoint's size is not a plain decimal of up to 18 digits: " + lines.get(1));
        }
        return new Checkpoint(lines.get(0), Long.parseLong(lines.get(1)), Hash.fromBase64(lines.get(2)));
    }

    /** The three lines that a signature covers. */
    public String text() {
        return origin + "\n" + size + "\n" + root.base64() + "\n";
    }

    /** The signed note's full text, as it is served and kept. */
    public String sign(SigningKey key) {
        return SignedNote.sign(text(), key).format();
    }
}
