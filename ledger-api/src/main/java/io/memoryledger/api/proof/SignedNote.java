package io.memoryledger.api.proof;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A text with signatures, in the C2SP signed-note format. Only verifying gives the text. */
public final class SignedNote {
    private static final int MAX_SIGNATURES = 100;
    private static final String DASH = "\u2014 ";
    private static final Pattern SIGNATURE_LINE = Pattern.compile(DASH + "(" + VerifierKey.NAME + ") (\\S+)");

    private final String text;
    private final List<SignatureLine> signatures;

    private SignedNote(String text, List<SignatureLine> signatures) {
        this.text = text;
        this.signatures = signatures;
    }

    /** Signs a text, which must end in a newline. */
    public static SignedNote sign(String text, SigningKey key) {
        requireNoteText(text);
        VerifierKey verifier = key.verifierKey();
        byte[] signature = key.sign(text.getBytes(UTF_8));
        ByteBuffer value = ByteBuffer.allocate(Integer.BYTES + signature.length);
        value.putInt(verifier.id()).put(signature);
        return new SignedNote(text, List.of(new SignatureLine(verifier.name(), StrictBase64.encode(value.array()))));
    }

    /** Reads the exact format. For a file that a person saved, see {@link ProofFiles}. */
    public static SignedNote parse(String note) {
        requireNoteText(note);
        int gap = note.lastIndexOf("\n\n");
        List<String> lines =
                gap < 0 ? List.of() : note.substring(gap + 2).lines().toList();
        if (lines.isEmpty() || lines.size() > MAX_SIGNATURES) {
            throw new VerificationException(
                    "A signed note ends with an empty line and 1 to " + MAX_SIGNATURES + " signatures");
        }
        return new SignedNote(
                note.substring(0, gap + 1),
                lines.stream().map(SignatureLine::parse).toList());
    }

    /** Returns the text if this key signed it. Other keys' signatures are ignored. */
    public String verify(VerifierKey key) {
        List<SignatureLine> own =
                signatures.stream().filter(line -> line.isBy(key)).toList();
        if (own.isEmpty()) {
            List<String> signers =
                    signatures.stream().map(SignatureLine::signer).toList();
            throw new VerificationException("Not signed by the verifier key: "
                    + VerificationException.mismatch(key.label(), String.join(", ", signers)));
        }
        if (!own.stream().allMatch(line -> key.accepts(text.getBytes(UTF_8), line.signature()))) {
            throw new VerificationException("The signature of " + key.label() + " does not match the signed text");
        }
        return text;
    }

    /** The text, an empty line and the signatures. */
    public String format() {
        return signatures.stream()
                .map(line -> DASH + line.name() + " " + line.base64() + "\n")
                .collect(Collectors.joining("", text + "\n", ""));
    }

    private static void requireNoteText(String text) {
        if (text.chars().anyMatch(c -> c < ' ' && c != '\n')
                || !UTF_8.newEncoder().canEncode(text)) {
            throw new VerificationException("A signed note is valid Unicode with no control character but the newline");
        }
        if (!text.endsWith("\n")) {
            throw new VerificationException("A signed note ends with a newline");
        }
    }

    private record SignatureLine(String name, String base64) {
        static SignatureLine parse(String line) {
            Matcher parts = SIGNATURE_LINE.matcher(line);
            if (!parts.matches() || StrictBase64.decode(parts.group(2), "A signature").length <= Integer.BYTES) {
                throw new VerificationException(
                        "Not a signature line: " + VerificationException.mismatch(DASH + "<name> <base64>", line));
            }
            return new SignatureLine(parts.group(1), parts.group(2));
        }

        boolean isBy(VerifierKey key) {
            return signer().equals(key.label());
        }

        String signer() {
            return VerifierKey.label(name, ByteBuffer.wrap(bytes()).getInt());
        }

        byte[] signature() {
            byte[] bytes = bytes();
            return Arrays.copyOfRange(bytes, Integer.BYTES, bytes.length);
        }

        private byte[] bytes() {
            return StrictBase64.decode(base64, "A signature");
        }
    }
}
