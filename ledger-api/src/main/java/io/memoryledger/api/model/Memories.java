package io.memoryledger.api.model;

import java.util.List;

/** The memories of a batch, in the order of its writes. */
public record Memories(List<Memory> memories) {}
