package io.memoryledger.api.proof;

import io.memoryledger.api.proof.ProofPath.Span;
import java.util.List;
import java.util.stream.Stream;

/** Builds RFC 6962 proofs from O(log size) stored hashes. */
public final class Proofs {
    private Proofs() {}

    /**
     * Proves that a leaf is in the tree of this size.
     *
     * @throws VerificationException unless {@code 0 <= index < size}
     */
    public static List<Hash> inclusion(SubtreeHashes stored, long index, long size) {
        return hashes(stored, ProofPath.ofLeaf(index, size).siblings().stream());
    }

    /**
     * Proves that the later tree only appended to the earlier one.
     *
     * @throws VerificationException unless {@code 0 < earlierSize <= laterSize}
     */
    public static List<Hash> consistency(SubtreeHashes stored, long earlierSize, long laterSize) {
        ProofPath path = ProofPath.ofPrefix(earlierSize, laterSize);
        Stream<Span> start = path.startsAtEarlierRoot() ? Stream.empty() : Stream.of(path.start());
        return hashes(stored, Stream.concat(start, path.siblings().stream()));
    }

    private static List<Hash> hashes(SubtreeHashes stored, Stream<Span> spans) {
        return spans.map(span -> CompactRange.fold(CompactRange.cover(stored, span.from(), span.to())))
                .toList();
    }
}
