package io.memoryledger.api.proof;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckpointTest {
    private static final SigningKey SIGNER = SigningKey.generate("ledger.invalid");
    private static final VerifierKey KEY = SIGNER.verifierKey();
    private static final Checkpoint HEAD = new Checkpoint("memory-ledger/a/1", 12, Hash.EMPTY_ROOT);
    private static final String NOTE = HEAD.sign(SIGNER);

    @Test
    void aNoteSignedByAnotherImplementationVerifies() {
        // Made with OpenSSL's Ed25519.
        VerifierKey key = VerifierKey.parse("ledger.invalid+51abe9ed+AU8+iLQA+AFtmmhRuV0DEu3C1U0OPGYcyJcrNNQTBjiX");
        String signature =
                "Uavp7aVNuXTlWbD90Cpna1t2QPXQUSlvktFLXXWMFEjEiNjN0aIqj6mFYFoAXgH9wz7AmSxyy596q8CfB63Wrwa53wo=";
        assertThat(Checkpoint.verify(HEAD.text() + "\n\u2014 ledger.invalid " + signature + "\n", key))
                .isEqualTo(HEAD);
    }

    @Test
    void aStoredSigningKeySignsTheSameNote() {
        assertThat(HEAD.sign(SigningKey.parse(SIGNER.formatSecret() + "\n"))).isEqualTo(NOTE);
    }

    @Test
    void aSigningKeyWithAnotherPublicHalfIsRefused() {
        String other = SigningKey.generate("other").verifierKey().format();
        assertThatThrownBy(() -> SigningKey.parse(SIGNER.formatSecret().replace(KEY.format(), other)))
                .hasMessageContaining("does not match");
    }

    @Test
    void signaturesOfUnknownKeysAreIgnoredButDoNotSuffice() {
        String foreign = HEAD.sign(SigningKey.generate(KEY.name()));
        String both = foreign + NOTE.substring(NOTE.indexOf('\u2014'));
        assertThat(Checkpoint.verify(both, KEY)).isEqualTo(HEAD);
        assertThatThrownBy(() -> Checkpoint.verify(foreign, KEY)).hasMessageContaining("Not signed");
    }

    @Test
    void anEditedOrMalformedNoteIsRefused() {
        for (String note : List.of(
                NOTE.replace("\n12\n", "\n13\n"),
                NOTE.replace("\n", "\r\n"),
                NOTE.replace('\u2014', '-'),
                NOTE.replace("=\n", "\n"),
                NOTE.strip(),
                NOTE + "\n",
                "\uFEFF" + NOTE,
                HEAD.text(),
                signed(HEAD.text().replace("\n12\n", "\n012\n")),
                signed(HEAD.text().replace("\n12\n", "\n-1\n")),
                signed("origin\n1\nAAAA\n"),
                signed("origin\n1\n"))) {
            assertThatThrownBy(() -> Checkpoint.verify(note, KEY), "%s", note)
                    .isInstanceOf(VerificationException.class);
        }
    }

    @Test
    void aVerifierKeyWithTheWrongIdIsRefused() {
        assertThatThrownBy(() -> VerifierKey.parse("x" + KEY.format())).hasMessageContaining("id");
    }

    @Test
    void filesSavedOnWindowsReadLikeCleanOnes(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("saved.txt");
        Files.writeString(file, "\uFEFF" + NOTE.replace("\n", "\r\n") + "\r\n");
        assertThat(ProofFiles.readCheckpoint(file).format()).isEqualTo(NOTE);
        Files.writeString(file, NOTE.replace("\n", "  \r"));
        assertThat(ProofFiles.readCheckpoint(file).format()).isEqualTo(NOTE);
        Files.writeString(file, "\uFEFF" + KEY.format() + "\r\n\r\n");
        assertThat(ProofFiles.readVerifierKey(file).format()).isEqualTo(KEY.format());
    }

    @Test
    void anExportsLastLineIsACheckpointAndAnyOtherFileIsNamed(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("saved.txt");
        String line = "{\"checkpoint\": \"" + NOTE.replace("\n", "\\n") + "\"}\r\n";
        assertThat(ProofFiles.readCheckpoint(Files.writeString(file, line)).format())
                .isEqualTo(NOTE);

        assertThatThrownBy(() -> ProofFiles.readCheckpoint(Files.writeString(file, "{}\n" + line)))
                .hasMessageContainingAll("saved.txt is not a checkpoint", "only the last line");
        assertThatThrownBy(() -> ProofFiles.readVerifierKey(Files.writeString(file, "\n")))
                .hasMessageContainingAll("saved.txt is not a verifier key", "empty");
        assertThatThrownBy(() -> ProofFiles.readCheckpoint(folder)).hasMessageContaining(folder + " is a folder");
    }

    @Test
    void anOriginHoldsAnyTenantInOneSpelling() {
        Origin origin = new Origin("a b/c+\u00e9\n", "log-1");
        assertThat(origin.format()).isEqualTo("memory-ledger/a%20b%2Fc%2B%C3%A9%0A/log-1");
        assertThat(Origin.parse(origin.format())).isEqualTo(origin);
        for (String line : List.of("other/a/1", "memory-ledger/%61/1", "memory-ledger/%z/1")) {
            assertThatThrownBy(() -> Origin.parse(line)).isInstanceOf(VerificationException.class);
        }
    }

    private static String signed(String text) {
        return SignedNote.sign(text, SIGNER).format();
    }
}
