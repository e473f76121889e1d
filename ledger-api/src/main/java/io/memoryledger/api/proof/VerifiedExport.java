package io.memoryledger.api.proof;

/**
 * What a sound export holds.
 *
 * @param tenant whose events they are
 * @param checkpoint the signed head, whose size is the number of events
 * @param texts how many events came with text, each matching its commitment
 */
public record VerifiedExport(String tenant, Checkpoint checkpoint, long texts) {}
