package io.memoryledger.api.event;

import java.util.List;

/**
 * A wording, address or marker that an incident watches for, without its text.
 *
 * @param item the quarantined memory or source revision that has it, counted from 1 in the log's order
 * @param length in words for a wording, and otherwise in characters
 * @param sketch keyed hashes that find it if a restore loses its text
 */
public record WatchedSign(Digest digest, String type, int item, int length, List<Integer> sketch) {}
