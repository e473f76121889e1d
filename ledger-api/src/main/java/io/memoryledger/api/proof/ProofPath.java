package io.memoryledger.api.proof;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Which tree nodes a proof holds, lowest first. It follows from the sizes alone. */
record ProofPath(Span start, List<Span> siblings) {
    /** The tree node over leaves [from, to). */
    record Span(long from, long to) {}

    /** From one leaf up to the root. */
    static ProofPath ofLeaf(long index, long size) {
        if (index < 0 || index >= size) {
            throw new VerificationException("A tree of size " + size + " has no leaf " + index);
        }
        return descend(index, size, true);
    }

    /** From the largest node that ends where the earlier tree ended, up to the later root. */
    static ProofPath ofPrefix(long earlierSize, long laterSize) {
        if (earlierSize < 1 || earlierSize > laterSize) {
            throw new VerificationException(
                    "No consistency proof leads from size " + earlierSize + " to size " + laterSize);
        }
        return descend(earlierSize - 1, laterSize, false);
    }

    private static ProofPath descend(long leaf, long size, boolean toTheLeaf) {
        Deque<Span> siblings = new ArrayDeque<>();
        long from = 0;
        long to = size;
        while (to != leaf + 1 || (toTheLeaf && from != leaf)) {
            long split = from + Long.highestOneBit(to - from - 1);
            if (leaf < split) {
                siblings.addFirst(new Span(split, to));
                to = split;
            } else {
                siblings.addFirst(new Span(from, split));
                from = split;
            }
        }
        return new ProofPath(new Span(from, to), List.copyOf(siblings));
    }

    boolean isLeft(Span sibling) {
        return sibling.from() < start.from();
    }

    /** A consistency proof leaves out its start when that is the earlier root. */
    boolean startsAtEarlierRoot() {
        return start.from() == 0;
    }
}
