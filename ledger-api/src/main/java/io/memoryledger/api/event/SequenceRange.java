package io.memoryledger.api.event;

/** The events from {@code from} up to, but not including, {@code to}. */
public record SequenceRange(long from, long to) {
    public boolean contains(long sequence) {
        return from <= sequence && sequence < to;
    }
}
