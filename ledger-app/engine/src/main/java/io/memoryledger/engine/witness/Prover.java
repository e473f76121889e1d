package io.memoryledger.engine.witness;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.model.Proof;
import io.memoryledger.api.proof.Checkpoint;
import io.memoryledger.api.proof.CompactRange;
import io.memoryledger.api.proof.Hash;
import io.memoryledger.api.proof.ProofVerifier;
import io.memoryledger.api.proof.Proofs;
import io.memoryledger.api.proof.VerificationException;
import java.util.List;
import java.util.function.Supplier;

/** Builds proofs, and checks each against the signed checkpoint, so that altered rows never give a wrong one. */
record Prover(StoredTree tree, Checkpoint signed) {

    Proof inclusion(long sequence, long size) {
        requireWithin("size", size, 1, signed.size());
        requireWithin("sequence", sequence, 0, size - 1);
        return checked(() -> {
            List<Hash> proof = Proofs.inclusion(tree, sequence, size);
            ProofVerifier.verifyInclusion(sequence, size, tree.leaf(sequence), proof, rootAt(size));
            return proof;
        });
    }

    Proof consistency(long from, long to) {
        requireWithin("to", to, 1, signed.size());
        requireWithin("from", from, 1, to);
        return checked(() -> {
            List<Hash> proof = Proofs.consistency(tree, from, to);
            ProofVerifier.verifyConsistency(
                    from, to, proof, CompactRange.load(tree, from).root(), rootAt(to));
            return proof;
        });
    }

    private Hash rootAt(long size) {
        Hash root = CompactRange.load(tree, size).root();
        ProofVerifier.verifyConsistency(
                size, signed.size(), Proofs.consistency(tree, size, signed.size()), root, signed.root());
        return root;
    }

    private Proof checked(Supplier<List<Hash>> proof) {
        try {
            return new Proof(proof.get().stream().map(Hash::base64).toList());
        } catch (VerificationException e) {
            tree.noteMismatch("a proof from the stored events or hashes did not lead to the signed checkpoint");
            throw RefusalCode.UNAVAILABLE.because(
                    "the stored events or hashes do not lead to the signed checkpoint; stop the server, and 'ledger check' names what differs");
        }
    }

    private static void requireWithin(String name, long value, long least, long most) {
        if (value < least || value > most) {
            throw RefusalCode.INVALID_REQUEST.because(
                    name + " must be from " + least + " to " + most + ", and is " + value);
        }
    }
}
