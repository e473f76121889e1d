package io.memoryledger.engine.witness;

import io.memoryledger.api.proof.SigningKey;
import io.memoryledger.api.proof.VerificationException;
import io.memoryledger.api.proof.VerifierKey;
import io.memoryledger.engine.store.KeyFolder;
import io.memoryledger.engine.store.ServerSecret;
import io.memoryledger.engine.store.StorageException;
import java.util.HexFormat;
import java.util.Optional;

/** The two secrets behind a witness: one signs checkpoints for auditors, the other authenticates its other files. */
public record WitnessKeys(SigningKey signing, ServerSecret secret) {
    public static final String SIGNING_FILE = "signing.key";

    public static Optional<SigningKey> readSigningKey(KeyFolder keys) {
        try {
            return keys.read(SIGNING_FILE).map(SigningKey::parse);
        } catch (VerificationException e) {
            throw new StorageException(keys.path().resolve(SIGNING_FILE) + " is damaged. " + e.getMessage(), e);
        }
    }

    public static void createSigningKey(KeyFolder keys) {
        keys.readOrCreate(SIGNING_FILE, () -> SigningKey.generate(
                        "memory-ledger-" + KeyFolder.newSecret().substring(0, 8))
                .formatSecret());
    }

    public VerifierKey verifier() {
        return signing.verifierKey();
    }

    String authenticate(byte[] bytes) {
        return HexFormat.of().formatHex(secret.mac("witness").doFinal(bytes));
    }
}
