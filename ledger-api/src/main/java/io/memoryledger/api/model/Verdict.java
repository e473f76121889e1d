package io.memoryledger.api.model;

import io.memoryledger.api.WireName;

/** A reviewer's answer. */
public enum Verdict implements WireName {
    APPROVE,
    REJECT
}
