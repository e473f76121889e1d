package io.memoryledger.core.capture;

/** A verbatim part of a text, with its offsets in code points. The end is exclusive. */
public record Quote(String text, int start, int end) {}
