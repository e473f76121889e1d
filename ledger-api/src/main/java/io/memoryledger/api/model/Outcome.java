package io.memoryledger.api.model;

import io.memoryledger.api.WireName;

/** What came of an allowed action, as the host reports it. */
public enum Outcome implements WireName {
    EXECUTED,
    FAILED
}
