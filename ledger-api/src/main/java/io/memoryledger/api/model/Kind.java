package io.memoryledger.api.model;

import io.memoryledger.api.WireName;

/** The four kinds of memory. */
public enum Kind implements WireName {
    FACT,
    QUOTE,
    NOTE,
    PROCEDURE;

    /** Whether a model chose its words, so that anything its session had seen may have shaped it. */
    public boolean modelWorded() {
        return this == NOTE || this == PROCEDURE;
    }
}
