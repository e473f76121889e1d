package io.memoryledger.api.proof;

/** Gives back the hashes that {@link CompactRange#append} reported. */
@FunctionalInterface
public interface SubtreeHashes {
    /** The hash of the {@link Subtree} at this position; throws if it was never stored. */
    Hash get(int level, long index);
}
