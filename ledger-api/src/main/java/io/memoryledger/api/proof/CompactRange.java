package io.memoryledger.api.proof;

import java.util.ArrayList;
import java.util.List;

/**
 * A growing Merkle tree that keeps one hash for each set bit of its size. Not thread-safe.
 *
 * <p>Store what {@link #append} reports, and {@link #load} it from there.
 */
public final class CompactRange {
    private final List<Hash> hashes;
    private long size;

    private CompactRange(long size, List<Hash> hashes) {
        this.size = size;
        this.hashes = new ArrayList<>(hashes);
    }

    /** A tree with no leaves. */
    public static CompactRange empty() {
        return new CompactRange(0, List.of());
    }

    /** The tree as it was at this size, from O(log size) stored hashes. */
    public static CompactRange load(SubtreeHashes stored, long size) {
        return new CompactRange(size, cover(stored, 0, size));
    }

    /** Adds a leaf, and returns the subtrees that it completes, lowest (the leaf itself) first. */
    public List<Subtree> append(Hash leafHash) {
        Subtree subtree = new Subtree(0, size, leafHash.checked());
        List<Subtree> completed = new ArrayList<>(List.of(subtree));
        while ((subtree.index() & 1) == 1) {
            Hash left = hashes.remove(hashes.size() - 1);
            subtree = new Subtree(subtree.level() + 1, subtree.index() >> 1, Hash.ofNode(left, subtree.hash()));
            completed.add(subtree);
        }
        hashes.add(subtree.hash());
        size++;
        return completed;
    }

    /** The number of leaves. */
    public long size() {
        return size;
    }

    /** The root over all leaves so far. */
    public Hash root() {
        return fold(hashes);
    }

    /** An independent copy, for appends that may be rolled back. */
    public CompactRange copy() {
        return new CompactRange(size, hashes);
    }

    /** The complete subtrees that make up the tree node over leaves [from, to). */
    static List<Hash> cover(SubtreeHashes stored, long from, long to) {
        List<Hash> cover = new ArrayList<>();
        for (long start = from; start < to; ) {
            long width = Long.highestOneBit(to - start);
            cover.add(stored.get(Long.numberOfTrailingZeros(width), start / width));
            start += width;
        }
        return cover;
    }

    static Hash fold(List<Hash> cover) {
        if (cover.isEmpty()) {
            return Hash.EMPTY_ROOT;
        }
        Hash root = cover.get(cover.size() - 1);
        for (int i = cover.size() - 2; i >= 0; i--) {
            root = Hash.ofNode(cover.get(i), root);
        }
        return root;
    }
}
