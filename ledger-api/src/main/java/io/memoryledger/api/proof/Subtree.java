package io.memoryledger.api.proof;

/**
 * A complete subtree, whose hash no later append changes.
 *
 * @param level its height: it covers 2^level leaves, so level 0 is one leaf
 * @param index its position in that level: its first leaf is index * 2^level
 * @param hash its root
 */
public record Subtree(int level, long index, Hash hash) {}
