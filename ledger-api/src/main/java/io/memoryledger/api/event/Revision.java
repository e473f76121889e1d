package io.memoryledger.api.event;

/** One revision of a source. */
public record Revision(String source, int revision) {}
