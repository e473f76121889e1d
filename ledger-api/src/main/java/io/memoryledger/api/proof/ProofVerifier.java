package io.memoryledger.api.proof;

import static io.memoryledger.api.proof.VerificationException.mismatch;

import io.memoryledger.api.proof.ProofPath.Span;
import java.util.Iterator;
import java.util.List;

/** Checks RFC 6962 proofs, with no I/O. One that fails throws {@link VerificationException}. */
public final class ProofVerifier {
    private ProofVerifier() {}

    /** Checks that the leaf is at this index in the tree with this size and root. */
    public static void verifyInclusion(long index, long size, Hash leafHash, List<Hash> proof, Hash root) {
        ProofPath path = ProofPath.ofLeaf(index, size);
        Iterator<Hash> hashes = exactly(path.siblings().size(), proof);
        Hash node = leafHash.checked();
        for (Span sibling : path.siblings()) {
            Hash hash = hashes.next();
            node = path.isLeft(sibling) ? Hash.ofNode(hash, node) : Hash.ofNode(node, hash);
        }
        requireRoot(size, root, node);
    }

    /** Checks that the earlier tree, which must not be empty, is a prefix of the later one. */
    public static void verifyConsistency(
            long earlierSize, long laterSize, List<Hash> proof, Hash earlierRoot, Hash laterRoot) {
        ProofPath path = ProofPath.ofPrefix(earlierSize, laterSize);
        boolean implied = path.startsAtEarlierRoot();
        Iterator<Hash> hashes = exactly(path.siblings().size() + (implied ? 0 : 1), proof);
        Hash earlier = implied ? earlierRoot : hashes.next();
        Hash later = earlier;
        for (Span sibling : path.siblings()) {
            Hash hash = hashes.next();
            if (path.isLeft(sibling)) {
                earlier = Hash.ofNode(hash, earlier);
                later = Hash.ofNode(hash, later);
            } else {
                later = Hash.ofNode(later, hash);
            }
        }
        requireRoot(earlierSize, earlierRoot, earlier);
        requireRoot(laterSize, laterRoot, later);
    }

    private static Iterator<Hash> exactly(int length, List<Hash> proof) {
        if (proof.size() != length) {
            throw new VerificationException("Wrong number of hashes in the proof: " + mismatch(length, proof.size()));
        }
        return proof.iterator();
    }

    private static void requireRoot(long size, Hash expected, Hash actual) {
        if (!expected.equals(actual)) {
            throw new VerificationException(
                    "The proof leads to another root at size " + size + ": " + mismatch(expected, actual));
        }
    }
}
